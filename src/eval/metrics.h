// Errors of a picture or a light, and their statistics.
#pragma once

#include "colour/matrix.h"
#include "evenlight/eval.h"

namespace evenlight {

/// The stored values of a pixel, with white at 1.
Vec3 pixel_at(const ImageView& image, int x, int y);

/// "mse", "mae" and "delta_e" over all pixels, on 8-bit sRGB values.
Scores compare_pictures(const ImageView& result, const ImageView& truth);

/// "recovery" is the angle between the lights. "reproduction" is the angle between white and what
/// the estimate makes of white.
Scores compare_lights(const Vec3& estimate, const Vec3& truth);

/// Quartiles interpolate between ranks. There must be a value.
Statistics statistics_of(std::vector<double> values);

}  // namespace evenlight
