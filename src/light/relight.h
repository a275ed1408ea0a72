// The apply kernel: corrects a span of linear pixels.
//
// 1. A pixel's brightness picks the gains of red and blue, which act in Rec. 2020.
// 2. Its luminance is restored.
// 3. A clipped channel hides the pixel's true colour, so gains would overshoot into a false hue.
//    As any channel nears the clipping level, the pixel may only move from its own colour towards white.
// 4. A colour that has left the picture's gamut loses saturation, not luminance or hue.
//
// Raw data has no upper limit in step 4, and has recover.h in place of step 3.
#pragma once

#include "colour/matrix.h"
#include "light/tile_cells.h"

namespace evenlight {

/// Step 3 fades in between these shares of the clipping level.
constexpr float kNearlyClipped = 0.70F;
constexpr float kClipped = 0.97F;

/// The cells of two rows of a Light at each pixel of a span, as logarithms to base 2.
using GainRows = CellRows<6>;

/// What stays the same for a whole picture, in the picture's own primaries.
struct Relighting {
  Relighting(const ImageView& image, double mean_luminance);

  using Triple = std::array<float, 3>;
  Triple to_red, to_blue, to_luminance;  // Rec. 2020's red and blue, as their parts of the luminance
  Triple from_red, from_blue;            // what more of such a part adds, at the cost of green's
  float mean_luminance;
  float clip;
};

/// `down` is the share of the lower row.
void relight(const Relighting& picture, const GainRows& gains, float down, Span& span);

}  // namespace evenlight
