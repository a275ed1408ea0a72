// Small copies of the picture in its metadata would still show the old colours.
#pragma once

#include "io/document.h"

namespace evenlight {

/// Where a JPEG stream starts within other data, or npos.
std::size_t find_embedded_jpeg(ByteSpan bytes, std::size_t from = 0);

void drop_previews(Metadata& metadata);

}  // namespace evenlight
