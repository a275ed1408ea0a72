// Decodes a JPEG of one scan on all cores, if its restart markers allow.
#pragma once

#include "io/jpeg/decoder.h"

namespace evenlight {

/// A place in the scan from which the rest is a picture of its own.
struct JpegCut {
  int row;         ///< At the full size.
  std::size_t at;  ///< In the file.
};

/// The scan's start, and a few more cuts for each core if there are any. The decoder has started, and has
/// read no row.
std::vector<JpegCut> cuts_of(ByteSpan file, const JpegDecoder& decoder);

/// Fills `image`, and returns how many bytes follow the picture.
std::size_t decode_from_cuts(ByteSpan file, int shrink, const std::vector<JpegCut>& cuts, const Image& image);

}  // namespace evenlight
