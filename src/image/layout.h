// Copies of a picture with its pixels laid out differently.
#pragma once

#include "evenlight/image.h"

namespace evenlight {

/// With orientation 1.
Image turned_upright(const ImageView& image);

/// With three colour channels, from a grey picture.
Image in_colour(const ImageView& grey);

}  // namespace evenlight
