// Copies of a picture with its pixels laid out differently.
#pragma once

#include "evenlight/image.h"
#include "image/grid.h"

namespace evenlight {

/// With orientation 1.
Image turned_upright(const ImageView& image);

/// The same into a part of `to`, which has the upright picture's size and its kind of pixels.
void copy_upright(const ImageView& image, const Image& to, const Rect& part);

/// Cuts the picture down to a part of it, within its own memory.
void crop(Image& image, const Rect& part);

/// A grey picture, from one whose channels are all alike.
Image first_channel(const ImageView& image);

/// With three colour channels, from a grey picture.
Image in_colour(const ImageView& grey);

}  // namespace evenlight
