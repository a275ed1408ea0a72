#include "eval/metrics.h"

#include <algorithm>
#include <numeric>

#include "colour/difference.h"
#include "colour/profile.h"
#include "image/samples.h"

namespace evenlight {

Vec3 pixel_at(const ImageView& image, int x, int y) {
  return {value_at(image, x, y, 0), value_at(image, x, y, 1), value_at(image, x, y, 2)};
}

Scores compare_pictures(const ImageView& result, const ImageView& truth) {
  const auto codes = [](const ImageView& image, int x, int y) {
    Vec3 pixel = pixel_at(image, x, y);
    for (double& value : pixel) value = value > 0 ? std::round(255 * std::min(value, 1.)) : 0;
    return pixel;
  };
  const auto lab = [linear = Curve::srgb()->decoding8()](const Vec3& pixel) {
    return lab_of({linear[static_cast<int>(pixel[0])], linear[static_cast<int>(pixel[1])],
                   linear[static_cast<int>(pixel[2])]});
  };
  Vec3 sums{};
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      const Vec3 a = codes(result, x, y);
      const Vec3 b = codes(truth, x, y);
      sums = sums + Vec3{dot(a - b, a - b) / 3, angle(a, b), delta_e(lab(a), lab(b))};
    }
  }
  const Vec3 means = sums / (1. * truth.width * truth.height);
  return {{"mse", means[0]}, {"mae", means[1]}, {"delta_e", means[2]}};
}

Scores compare_lights(const Vec3& estimate, const Vec3& truth) {
  return {{"recovery", angle(estimate, truth)}, {"reproduction", angle(truth / estimate, kOnes)}};
}

Statistics statistics_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto quantile = [&](double share) {
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - std::floor(rank));
  };
  const auto mean_of_last = [&](std::ptrdiff_t count) {
    return std::accumulate(values.end() - count, values.end(), 0.) / static_cast<double>(count);
  };
  const double q1 = quantile(0.25);
  const double median = quantile(0.5);
  const double q3 = quantile(0.75);
  return {mean_of_last(std::ssize(values)),          median, q1, q3, (q1 + 2 * median + q3) / 4,
          mean_of_last((std::ssize(values) + 3) / 4)};
}

}  // namespace evenlight
