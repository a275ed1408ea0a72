// From a map of the light to an estimate.
#pragma once

#include "light/summary.h"
#include "nn/tensor.h"

namespace evenlight {

/// The paper's five ways to one light, in the order of the selector's scores.
enum class Rule : std::uint8_t { kMean, kMedian, kLeft, kCentre, kRight };
constexpr int kRules = 5;

class LightMap {
 public:
  /// `output` is the generator's, for this thumbnail of the scene. Both must outlive the map.
  LightMap(const Tensor& output, const Scene& scene, const Thumbnail& thumbnail);

  /// In linear Rec. 2020 with green at 1.
  [[nodiscard]] Vec3 consensus(Rule rule) const;
  /// Each of the map's separate lights, over the region that it lights.
  [[nodiscard]] Light clusters() const;
  /// The map itself.
  [[nodiscard]] Light as_drawn() const;

 private:
  template <typename Test>
  [[nodiscard]] Vec3 median_where(const Test& test) const;

  const Scene& scene_;
  const Thumbnail& thumbnail_;
  Grid<LocalLight> lights_;  // with weight 0 where a pixel is too dark or clipped, and otherwise 1
};

}  // namespace evenlight
