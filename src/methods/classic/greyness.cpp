// The greyness index of Qian, Kämäräinen, Nikkanen and Matas. Shading changes the three channels of a grey
// surface by one factor, whatever the light, so its local contrast is the same in all their logarithms.
#include <algorithm>

#include "methods/classic/classic.h"
#include "methods/classic/evidence.h"

namespace evenlight {
namespace {

constexpr double kContrastSigma = 0.5;
constexpr int kWindow = 7;  // over which the index is averaged
constexpr double kSmallestContrast = 1e-4;
constexpr double kDark = 0.05;  // of the mean luminance
constexpr double kGreyestShare = 0.001;
constexpr std::size_t kFewestPixels = 16;

// The Laplacian of Gaussian of the logarithms.
template <typename Channels>
Grid<Vec3> contrast(Grid<Vec3> picture, const Channels& channels) {
  for (Vec3& pixel : picture.values) {
    pixel = channels(pixel + kOnes * 1e-9);
    for (double& value : pixel) value = std::log(value);
  }
  const Kernel blur = gaussian(kContrastSigma, 0);
  const Kernel bend = gaussian(kContrastSigma, 2);
  Grid<Vec3> sum = filtered(picture, bend, blur);
  const Grid<Vec3> down = filtered(picture, blur, bend);
  for (std::size_t i = 0; i < sum.values.size(); ++i) sum.values[i] = sum.values[i] + down.values[i];
  return sum;
}

class GreynessIndex : public Method {
 public:
  [[nodiscard]] Light estimate(const Scene& scene) const override {
    Evidence evidence(scene);
    const Grid<Vec3> of_channels = contrast(evidence.colours, [](const Vec3& c) { return c; });
    const Grid<Vec3> of_shares = contrast(evidence.colours, [](const Vec3& c) { return c / dot(c, kOnes); });

    // The index and 1 where a pixel counts, so that one filter gives the mean over those that do.
    Grid<Vec3> index(of_shares.width, of_shares.height);
    for (std::size_t i = 0; i < index.values.size(); ++i) {
      const Vec3& own = of_channels.values[i];
      const bool is_flat =
          std::max({std::abs(own[0]), std::abs(own[1]), std::abs(own[2])}) <= kSmallestContrast;
      const bool is_dark = dot(evidence.colours.values[i], kOnes) / 3 < kDark * scene.mean_luminance();
      if (is_flat || is_dark) evidence.counts.values[i] = 0;
      if (evidence.counts.values[i] != 0)
        index.values[i] = {std::hypot(of_shares.values[i][0], of_shares.values[i][2]), 1, 0};
    }
    index = filtered(index, Kernel(kWindow, 1), Kernel(kWindow, 1));

    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = 0; i < index.values.size(); ++i) {
      if (evidence.counts.values[i] != 0) ranked.emplace_back(index.values[i][0] / index.values[i][1], i);
    }
    const auto wanted = static_cast<std::size_t>(kGreyestShare * static_cast<double>(index.values.size()));
    const std::span greyest =
        std::span(ranked).first(std::min(std::max(wanted, kFewestPixels), ranked.size()));
    std::nth_element(ranked.begin(), ranked.begin() + std::ssize(greyest), ranked.end());
    Vec3 sum{};
    for (const auto& [value, place] : greyest) sum = sum + evidence.colours.values[place];
    return evidence.light(sum);
  }
};

}  // namespace

std::shared_ptr<const Method> make_greyness_index(const MethodOptions& /*options*/) {
  return std::make_shared<GreynessIndex>();
}

}  // namespace evenlight
