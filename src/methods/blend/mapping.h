// The polynomial that takes a picture's colours to those of its render at a preset.
//
// It works on sRGB's curve but in the picture's own primaries, so that a wide gamut is kept. A pixel
// above 1 is scaled down to 1 and up again afterwards, so that raw highlights are kept too.
#pragma once

#include "image/scene.h"

namespace evenlight {

/// r, g, b, rg, rb, gb, r², g², b², rgb and 1.
constexpr int kTerms = 11;

/// The factors of the terms for each channel.
using Mapping = std::array<std::array<float, kTerms>, 3>;

/// What brings a scene's values to those of a finished photo: 1, except for raw data.
inline double exposure_of(const Scene& scene) {
  return scene.image().is_raw ? kMiddleGrey / scene.mean_luminance() : 1;
}

/// A pixel of the picture and of its render.
struct CodePair {
  Vec3 source, target;
};

/// The least-squares fit. Colours far from all the pairs tend to stay as they are.
Mapping fit_mapping(std::span<const CodePair> pairs);

}  // namespace evenlight
