#pragma once

#include "evenlight/match.h"
#include "light/brighten.h"
#include "light/cells.h"
#include "match/features.h"
#include "match/likeness.h"
#include "match/palette.h"

namespace evenlight {

/// A part of a picture, before correction.
struct Patch {
  std::array<float, 2> chroma;  ///< Logarithms of red and blue over green.
  float level;                  ///< The logarithm of its luminance over the picture's mean.
  bool has_colour;              ///< False if it is black, blown or transparent.
};

struct Shot::Impl {
  Light light;
  std::optional<std::int64_t> time;
  bool is_raw;
  Exposure exposure;
  double mean_level;  ///< The logarithm of its mean luminance.
  Glance glance;
  double shown;         ///< The share of it that is neither black nor white.
  bool is_mute = true;  ///< Blank or colourless. It then has none of what follows.
  Gains overall{};      ///< Of its light.
  Grid<Patch> patches;
  Features features;
  Palette palette;

  static Shot make(const Scene& scene, const Light& light, std::optional<std::int64_t> time);
  /// Null for a shot that matches nothing.
  static const Impl* of(const Shot& shot) { return shot.impl_.get(); }

  [[nodiscard]] bool is_faint() const { return shown < 0.5; }
  /// Too black or white to show its light.
  [[nodiscard]] bool is_blank() const { return shown < 1. / 6; }

  /// Interpolated; x and y run from 0 to 1.
  [[nodiscard]] Patch patch_at(double x, double y) const;
  /// The chroma of the patch at that place once it is corrected.
  [[nodiscard]] Gains corrected(const Patch& patch, double x, double y) const;
};

/// A Light's t, from a Patch's level.
inline double brightness_of(double level) { return std::tanh(level / 2); }

}  // namespace evenlight
