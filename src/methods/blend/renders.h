// A scene at each preset, small: what the network sees, and the mappings that give the same at full size.
#pragma once

#include "methods/blend/mapping.h"
#include "methods/method.h"
#include "nn/tensor.h"

namespace evenlight {

struct Renders {
  Tensor codes;   ///< sRGB codes: three channels for each preset.
  Tensor source;  ///< The scene itself, as the mappings take it.
  std::vector<Mapping> mappings;
};

/// Square renders at the presets with these letters. They are the camera's own if it is given. Otherwise
/// raw data is balanced for each preset, and a finished photo is rid of its overall light and relit.
Renders render_presets(const Scene& scene, const std::string& presets, int side,
                       const CameraRenders& camera = {});

}  // namespace evenlight
