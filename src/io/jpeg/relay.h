// Decodes a JPEG of one scan on two cores or three, without reading anything twice.
#pragma once

#include "core/bytes.h"
#include "evenlight/image.h"

namespace evenlight {

/// Fills `image`, and returns how many bytes follow the picture.
std::size_t decode_in_relay(ByteSpan file, int shrink, const Image& image);

}  // namespace evenlight
