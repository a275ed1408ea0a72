#include "methods/gan/consensus.h"

#include <algorithm>

#include "colour/transfer.h"
#include "core/bytes.h"
#include "light/clusters.h"
#include "light/gains.h"
#include "methods/fit_field.h"

namespace evenlight {
namespace {

constexpr double kBrightest = 0.98;
constexpr double kDarkest = 0.004;  // once the mean is exposed to middle grey

double exposed(const Scene& scene, const Average& pixel) {
  return luminance(pixel.colour) * kMiddleGrey / scene.mean_luminance();
}

// The paper's equation 1, with a = 90 and b = 6.
double bell(double luminance, double centre) {
  return 1 / (1 + std::pow(255 * (linear_to_srgb(std::min(luminance, 1.)) - centre) / 90, 12));
}

}  // namespace

LightMap::LightMap(const Tensor& output, const Scene& scene, const Thumbnail& thumbnail)
    : scene_(scene), thumbnail_(thumbnail), lights_(output.width, output.height) {
  const auto ratio = [](float logarithm) {
    if (!std::isfinite(logarithm)) damaged("the weights give a light that is not finite");
    return std::exp(std::clamp(logarithm, -kLargestLogGain, kLargestLogGain));
  };
  bool any = false;
  for (std::size_t i = 0; i < lights_.values.size(); ++i) {
    const Vec3& colour = thumbnail.values[i].colour;
    const bool counts = std::max({colour[0], colour[1], colour[2]}) < kBrightest &&
                        exposed(scene, thumbnail.values[i]) > kDarkest;
    lights_.values[i] = {{ratio(output.values[2 * i]), 1, ratio(output.values[2 * i + 1])}, counts ? 1. : 0.};
    any |= counts;
  }
  for (LocalLight& local : lights_.values) local.weight = any ? local.weight : 1;
}

template <typename Test>
Vec3 LightMap::median_where(const Test& test) const {
  Vec3 median = kOnes;
  for (const int c : {0, 2}) {
    std::vector<double> values;
    for (std::size_t i = 0; i < lights_.values.size(); ++i) {
      if (lights_.values[i].weight > 0 && test(i)) values.push_back(lights_.values[i].colour[c]);
    }
    if (values.empty()) break;
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    median[c] = *middle;
  }
  return median;
}

Vec3 LightMap::consensus(Rule rule) const {
  if (rule == Rule::kMedian) return median_where([](std::size_t /*place*/) { return true; });
  const double centre = rule == Rule::kLeft ? 0.25 : rule == Rule::kCentre ? 0.5 : 0.75;
  Vec3 sum{};
  for (std::size_t i = 0; i < lights_.values.size(); ++i) {
    const double weight = rule == Rule::kMean ? 1 : bell(exposed(scene_, thumbnail_.values[i]), centre);
    sum = sum + lights_.values[i].colour * (lights_.values[i].weight * weight);
  }
  return sum / sum[1];
}

Light LightMap::clusters() const {
  Clusters found = find_clusters(lights_);
  for (int k = 0; k < std::ssize(found.lights); ++k)
    found.lights[k] = median_where([&](std::size_t place) { return found.nearest[place] == k; });
  if (found.lights.size() == 1) return Light::uniform(found.lights[0]);

  // Lights overlap, and a hard border between their regions would show. So a place belongs to each
  // light by the inverse of its squared distance, which is flat near a light and smooth between two.
  Grid<LocalLight> regions = lights_;
  for (LocalLight& local : regions.values) {
    Vec3 sum{};
    for (const Vec3& light : found.lights) sum = sum + light / (separation(local.colour, light) + 1e-12);
    local.colour = sum / sum[1];
  }
  return fit_field(regions, scene_, thumbnail_);
}

Light LightMap::as_drawn() const {
  const Vec3 usual = consensus(Rule::kMedian);
  std::vector<Light::Cell> cells;
  cells.reserve(lights_.values.size());
  for (const LocalLight& local : lights_.values)
    cells.push_back(cell_of(local.weight > 0 ? local.colour : usual));
  return {lights_.width, lights_.height, std::move(cells)};
}

}  // namespace evenlight
