// The pixels of a JPEG file.
#pragma once

#include "io/jpeg/jpeg.h"

namespace evenlight {

struct DecodedJpeg {
  Image image;      ///< Grey, RGB or CMYK.
  std::size_t end;  ///< Where the picture ends in the file.
};

/// Notes in `details` how they were coded.
DecodedJpeg decode_jpeg(ByteSpan file, JpegDetails& details);

}  // namespace evenlight
