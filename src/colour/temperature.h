// Lights as a colour temperature and a distance from the black-body curve.
#pragma once

#include "colour/matrix.h"

namespace evenlight {

constexpr double kMinKelvin = 1500;
constexpr double kMaxKelvin = 25000;
constexpr double kTintPerDuv = 3000;  // the scale of raw editors' tint sliders

struct Temperature {
  double kelvin;
  double tint;  ///< Positive for a light that is greener than a black body. D65 has 10.
};

/// The light in linear Rec. 2020, with luminance 1.
Vec3 light_of(Temperature temperature);

/// The nearest temperature, between kMinKelvin and kMaxKelvin, to a light in linear Rec. 2020.
Temperature temperature_of(const Vec3& light);

}  // namespace evenlight
