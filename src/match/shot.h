#pragma once

#include "evenlight/match.h"
#include "light/cells.h"
#include "match/features.h"
#include "match/palette.h"

namespace evenlight {

/// A part of a picture, before correction.
struct Patch {
  std::array<float, 2> chroma;  ///< Logarithms of red and blue over green.
  float level;                  ///< The logarithm of its luminance over the picture's mean.
  bool has_colour;              ///< False if it is black, blown or transparent.
};

struct ShotData {
  Light light;
  std::optional<std::int64_t> time;
  Grid<Patch> patches;
  Features features;
  Palette palette;

  /// Interpolated; x and y run from 0 to 1.
  [[nodiscard]] Patch patch_at(double x, double y) const;
  /// The chroma of that patch once it is corrected.
  [[nodiscard]] Gains corrected_at(double x, double y) const;
};

/// A Light's t, from a Patch's level and back.
inline double brightness_of(double level) { return std::tanh(level / 2); }
inline double level_of(double brightness) { return 2 * std::atanh(brightness); }

}  // namespace evenlight
