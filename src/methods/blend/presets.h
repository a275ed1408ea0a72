// A camera's white-balance presets.
#pragma once

#include <algorithm>

#include "colour/temperature.h"

namespace evenlight {

struct Preset {
  char letter;
  const char* name;
  Temperature temperature;  ///< Lamps lie on the black-body curve, and daylight a little to the green of it.
};

constexpr std::array kPresets{Preset{'t', "tungsten", {2850, 0}}, Preset{'f', "fluorescent", {3800, 0}},
                              Preset{'d', "daylight", {5500, 10}}, Preset{'c', "cloudy", {6500, 10}},
                              Preset{'s', "shade", {7500, 10}}};

/// The letter must be one of the five.
inline const Preset& preset_of(char letter) {
  return *std::find_if(kPresets.begin(), kPresets.end(),
                       [&](const Preset& preset) { return preset.letter == letter; });
}

}  // namespace evenlight
