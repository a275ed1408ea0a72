// Preset blending: Afifi, Brubaker and Brown, WACV 2022.
#pragma once

#include "methods/method.h"
#include "networks/grid_net.h"

namespace evenlight::training {

struct BlendOptions {
  GridShape shape;
  std::int64_t patch = 64;
  double smoothness = 20;
  double colour_weight = .1;  ///< Of an angular term, which the paper lacks.
  bool shuffle = false;       ///< Presets come in a new order at every step.
};

std::shared_ptr<Method> blend_method(const BlendOptions& options);

/// The squared Sobel gradients of the weights, as slopes per pixel: summed over presets, averaged over
/// pixels.
Tensor roughness(const Tensor& weights);

}  // namespace evenlight::training
