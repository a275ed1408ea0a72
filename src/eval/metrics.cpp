#include "eval/metrics.h"

#include <algorithm>

#include "colour/difference.h"
#include "colour/profile.h"
#include "evenlight/preview.h"

namespace evenlight {
namespace {

Vec3 codes(const std::uint8_t* pixel) { return {1. * pixel[0], 1. * pixel[1], 1. * pixel[2]}; }

// Calls `visit` with each pixel of the result and its truth, where that is not transparent.
template <typename Visit>
void for_pixels(const ImageView& result, const ImageView& truth, const Visit& visit) {
  const auto nearest = [](int place, int from, int to) {
    return static_cast<int>((place + 0.5) * to / from);
  };
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      const std::uint8_t* right = truth.at(x, y);
      if (truth.has_alpha() && right[3] == 0) continue;
      visit(result.at(nearest(x, truth.width, result.width), nearest(y, truth.height, result.height)), right);
    }
  }
}

}  // namespace

Scores compare_pictures(const ImageView& result, const ImageView& truth) {
  const auto lab = [linear = Curve::srgb()->decoding8()](const std::uint8_t* pixel) {
    return lab_of({linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]});
  };
  Vec3 sums{};
  double count = 0;
  for_pixels(result, truth, [&](const std::uint8_t* found, const std::uint8_t* right) {
    ++count;
    const Vec3 a = codes(found);
    const Vec3 b = codes(right);
    if (a != b) sums = sums + Vec3{dot(a - b, a - b) / 3, angle(a, b), delta_e(lab(found), lab(right))};
  });
  const Vec3 means = sums / std::max(count, 1.);
  return {{"mse", means[0]}, {"mae", means[1]}, {"delta_e", means[2]}};
}

Scores compare_colours(const ImageView& result, const ImageView& truth) {
  constexpr int kSide = 128;
  const auto has_colour = [](const Vec3& pixel) {
    return std::ranges::max(pixel) > 25 && std::ranges::max(pixel) < 250;
  };
  const auto saturation = [](const Vec3& pixel) {
    return 1 - std::ranges::min(pixel) / std::ranges::max(pixel);
  };
  constexpr double kGrey = 1e-3;  // keeps the ratio of two grey pictures at 1
  Vec3 sums{0, kGrey, kGrey};
  double count = 0;
  for_pixels(to_srgb(shrink(result, kSide)), to_srgb(shrink(truth, kSide)),
             [&](const std::uint8_t* found, const std::uint8_t* right) {
               const Vec3 a = codes(found);
               const Vec3 b = codes(right);
               if (!has_colour(a) || !has_colour(b)) return;
               ++count;
               sums = sums + Vec3{angle(a, b), saturation(a), saturation(b)};
             });
  return {{"colour", sums[0] / std::max(count, 1.)}, {"saturation", 100 * sums[1] / sums[2]}};
}

LightErrors compare_lights(const Vec3& estimate, const Vec3& truth) {
  return {angle(estimate, truth), angle(truth / estimate, kOnes)};
}

}  // namespace evenlight
