// span.h for 8-bit pixels with the sRGB curve and straight alpha, which nearly all pictures have.
// A pixel is handled as one 32-bit word, which saves sorting bytes into planes and narrowing them.
#pragma once

#include "image/span.h"

namespace evenlight {

bool is_srgb8(const ImageView& image);

void decode_srgb8(const ImageView& image, Span& span);

/// Each pixel's entry of `rounding` is added before its values are cut to codes.
void encode_srgb8(Span& span, const ImageView& like, const float* rounding, std::uint8_t* out);

}  // namespace evenlight
