#include "eval/metrics.h"

#include "colour/difference.h"
#include "colour/profile.h"

namespace evenlight {

Scores compare_pictures(const ImageView& result, const ImageView& truth) {
  const auto codes = [](const std::uint8_t* pixel) {
    return Vec3{1. * pixel[0], 1. * pixel[1], 1. * pixel[2]};
  };
  const auto lab = [linear = Curve::srgb()->decoding8()](const std::uint8_t* pixel) {
    return lab_of({linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]});
  };
  const auto nearest = [](int place, int from, int to) {
    return static_cast<int>((place + 0.5) * to / from);
  };
  Vec3 sums{};
  double count = 0;
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      const std::uint8_t* right = truth.at(x, y);
      if (truth.has_alpha() && right[3] == 0) continue;
      ++count;
      const std::uint8_t* found =
          result.at(nearest(x, truth.width, result.width), nearest(y, truth.height, result.height));
      const Vec3 a = codes(found);
      const Vec3 b = codes(right);
      if (a != b) sums = sums + Vec3{dot(a - b, a - b) / 3, angle(a, b), delta_e(lab(found), lab(right))};
    }
  }
  const Vec3 means = sums / std::max(count, 1.);
  return {{"mse", means[0]}, {"mae", means[1]}, {"delta_e", means[2]}};
}

LightErrors compare_lights(const Vec3& estimate, const Vec3& truth) {
  return {angle(estimate, truth), angle(truth / estimate, kOnes)};
}

}  // namespace evenlight
