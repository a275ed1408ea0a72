// How different two colours look.
#pragma once

#include "colour/matrix.h"

namespace evenlight {

/// CIELAB under D65, of a colour in linear sRGB.
Vec3 lab_of(const Vec3& linear_srgb);

/// CIEDE2000, between two CIELAB colours.
double delta_e(const Vec3& first, const Vec3& second);

}  // namespace evenlight
