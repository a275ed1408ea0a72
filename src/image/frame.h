// Finds the picture within letterbox bars, a border or transparent margins.
#pragma once

#include "evenlight/image.h"
#include "image/grid.h"

namespace evenlight {

/// A side shorter than this holds no evidence of the light.
constexpr int kSmallestSide = 16;

/// In stored coordinates.
struct Frame {
  Rect content;
  bool has_bars;  ///< What lies outside is flat paint, to be left as it is.
};

Frame find_frame(const ImageView& image);

}  // namespace evenlight
