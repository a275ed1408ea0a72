// The kernel of `blend`: maps a span to every preset and blends them, in one pass.
//
// It ends as the apply kernel does: a pixel keeps its luminance, and blown highlights stay white.
#pragma once

#include "light/relight.h"
#include "methods/blend/mapping.h"
#include "methods/blend/presets.h"

namespace evenlight {

/// A preset's weight is a constant plus a slope times each of the pixel's three codes.
constexpr std::size_t kWeightTerms = 4;
constexpr std::size_t kWeightValues = kWeightTerms * kPresets.size();
using WeightRows = CellRows<kWeightValues>;

/// What stays the same for a whole picture.
struct Blending {
  using Matrix = std::array<Relighting::Triple, 3>;

  Relighting picture;
  Matrix to_mapping, from_mapping;  ///< Between the picture's values and those that the mappings encode.
  std::span<const Mapping> mappings;
  bool linear;  ///< Whether to decode the presets before blending them.
};

/// `down` is the share of the lower row.
void blend(const Blending& blending, const WeightRows& rows, float down, Span& span);

/// Takes linear values to sRGB codes from 0 to 1, by the curve that `blend` uses.
void to_codes(std::span<float> values);

/// The weights that `blend` uses: one plane for each preset.
void weigh(const Blending& blending, const WeightRows& rows, float down, const Span& span, Plane* weights);

}  // namespace evenlight
