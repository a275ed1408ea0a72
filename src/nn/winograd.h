// A 3×3 convolution with stride 1 and padding 1 by Lavin and Gray's F(4×4, 3×3), after Winograd. A tile of
// 4×4 outputs takes 36 products for each pair of channels, in place of 144. The weights grow fourfold.
#pragma once

#include "nn/conv.h"

namespace evenlight {

/// From Conv's panels of 3×3 taps to those of 6×6.
Panels winograd_panels(const Panels& panels, int inputs);

/// Adds to `out` if `adds`, and else replaces its values.
void convolve_in_tiles(const Tensor& in, float slope, const Panels& panels, const float* bias, bool adds,
                       Tensor& out);

}  // namespace evenlight
