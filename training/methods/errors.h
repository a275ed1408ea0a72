// Errors of a corrected picture, one value for each picture.
#pragma once

#include "data/pixels.h"

namespace evenlight::training {

/// Roughly degrees, on linear Rec. 2020. Brightness is free, and edges that the light lacks cost extra.
Tensor colour_error(const Tensor& result, const Tensor& truth);

/// The first paper's errors, on sRGB codes: squared on a scale of 255, and the mean angle.
Tensor squared_error(const Tensor& result, const Tensor& truth);
Tensor angular_error(const Tensor& result, const Tensor& truth);

/// The mean CIEDE2000 between pictures in linear Rec. 2020, over a quarter of their pixels.
Tensor mean_delta_e(const Tensor& first, const Tensor& second);

/// The share of a picture's cast that the result still has: 0 is none, and below 0 overshoots.
Tensor cast_left(const Tensor& picture, const Tensor& result, const Tensor& truth);

/// The second paper's error for each consensus of a light map, as batch × consensuses.
Tensor reproduction_errors(const Tensor& thumbnail, const Tensor& light, const Tensor& true_light);

}  // namespace evenlight::training
