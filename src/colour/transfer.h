// The sRGB transfer curve, on values from 0 to 1.
#pragma once

#include <cmath>

namespace evenlight {

constexpr double kSrgbKnee = 0.04045;  // below this code the curve is a line
constexpr double kSrgbSlope = 12.92;

inline double srgb_to_linear(double code) {
  return code <= kSrgbKnee ? code / kSrgbSlope : std::pow((code + 0.055) / 1.055, 2.4);
}

inline double linear_to_srgb(double value) {
  return value <= kSrgbKnee / kSrgbSlope ? value * kSrgbSlope : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

}  // namespace evenlight
