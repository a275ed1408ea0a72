// A method's own way to take the light out, which a Light may carry beside its field.
#pragma once

#include "light/apply.h"

namespace evenlight {

class Renderer {
 public:
  virtual ~Renderer() = default;
  /// As `correction`: spans stay linear, in the picture's own primaries.
  [[nodiscard]] virtual TileWork correction(const Scene& scene) const = 0;
  [[nodiscard]] virtual std::vector<WeightMap> draw_weights(const Scene& scene, int side) const = 0;
};

}  // namespace evenlight
