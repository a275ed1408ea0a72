// Averages a picture down, in linear light.
#pragma once

#include "colour/matrix.h"
#include "evenlight/image.h"
#include "image/grid.h"

namespace evenlight {

struct Average {
  /// Linear Rec. 2020, of the pixels that can be seen. Clipped to 0…1, or to the headroom of raw data.
  Vec3 colour;
  double coverage;  ///< Their share: 0 where all are transparent, and the colour is black.
};

using Thumbnail = Grid<Average>;

/// A part of the picture (in stored coordinates), upright, at any size and shape. Of a large
/// picture it reads about `lines` rows and columns, spread evenly. Colours are in units of `white`.
Thumbnail make_thumbnail(const ImageView& image, Rect part, int width, int height, float white = 1,
                         int lines = 640);

/// The means of each 2×2 cells.
Thumbnail halved(const Thumbnail& thumbnail);

}  // namespace evenlight
