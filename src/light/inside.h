// What a Light may carry beside its cells and its tone.
#pragma once

#include "light/apply.h"
#include "light/brighten.h"
#include "light/protect.h"

namespace evenlight {

/// A method's own way to take the light out, in place of the cells that fit it.
class Renderer {
 public:
  virtual ~Renderer() = default;
  /// As `correction`: spans stay linear, in the picture's own primaries.
  [[nodiscard]] virtual TileWork correction(const Scene& scene) const = 0;
  [[nodiscard]] virtual std::vector<WeightMap> draw_weights(const Scene& scene, int side) const = 0;
};

struct Light::Impl {
  std::shared_ptr<const Renderer> renderer;
  std::optional<Exposure> exposure;              ///< From matching, in place of the picture's own.
  std::shared_ptr<const Protection> protection;  ///< From the tone. The cells hold that of the colours.

  static Impl of(const Light& light) { return light.impl_ ? *light.impl_ : Impl(); }
  void put_in(Light& light) const { light.impl_ = std::make_shared<const Impl>(*this); }
};

}  // namespace evenlight
