// The control `brighten`: one curve on luminance, so it cannot leave halos.
#pragma once

#include "image/scene.h"

namespace evenlight {

struct Exposure {
  /// The logarithm of the luminance of the picture's walls, or of what stands for them. Of raw data it is
  /// that before the tone curve, as matching compares it.
  double key;
  double need;  ///< From 0, for a picture that is meant to be dark, to 1.
};

Exposure measure_exposure(const Scene& scene);

/// For Light::set_tone.
std::vector<float> brightening(const Exposure& exposure, double amount, bool is_raw);

}  // namespace evenlight
