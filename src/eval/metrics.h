// Errors of a picture or a light.
#pragma once

#include "colour/matrix.h"
#include "evenlight/eval.h"

namespace evenlight {

/// Errors by the names in kMetrics.
using Scores = std::map<std::string, double>;

struct Metric {
  const char* name;
  const char* title;
  const char* meaning;
};

inline constexpr Metric kMetrics[] = {
    {"recovery", "Recovery error", "The angle between the estimated light and the true one, in degrees."},
    {"reproduction", "Reproduction error",
     "The angle between white and what the correction makes of a white surface, in degrees."},
    {"mired", "Temperature error",
     "The difference from the photographer's temperature, in mired (a million over kelvin)."},
    {"tint", "Tint error", "The difference from the photographer's tint, on the scale of raw editors."},
    {"worse", "Made worse",
     "100 if the temperature ends over 10 mired further from the photographer's than it began, or else 0."},
    {"far_off", "Far off", "100 if the temperature ends over 35 mired from the photographer's, or else 0."},
    {"whites", "Cast on whites", "The mean angle between the marked whites and neutral, in degrees."},
    {"mse", "MSE", "The mean squared difference from the truth, in 8-bit sRGB codes."},
    {"mae", "MAE", "The mean angle between a pixel and its truth, in degrees."},
    {"delta_e", "ΔE2000", "The mean colour difference from the truth. About 1 is just visible."},
    {"colour", "Colour error",
     "MAE at 128 pixels and without black or clipped ones, which a change of brightness hardly sways."},
    {"saturation", "Saturation", "The mean saturation of those pixels, as a percentage of the truth's."},
    {"again", "Corrected again", "The mean ΔE2000 between a result and its own correction."},
};

/// "mse", "mae" and "delta_e" of two 8-bit sRGB pictures of about one size, where `truth` is not transparent.
Scores compare_pictures(const ImageView& result, const ImageView& truth);

/// "colour" and "saturation" of the same two.
Scores compare_colours(const ImageView& result, const ImageView& truth);

struct LightErrors {
  double recovery, reproduction;
  [[nodiscard]] Scores scores() const { return {{"recovery", recovery}, {"reproduction", reproduction}}; }
};

LightErrors compare_lights(const Vec3& estimate, const Vec3& truth);

}  // namespace evenlight
