// Colour arithmetic on pictures of batch × 3 × height × width.
#pragma once

#include <torch/types.h>

#include "colour/matrix.h"

namespace evenlight::training {

using torch::Tensor;

Tensor to_tensor(const Mat3& matrix, torch::Device device);

/// `matrix` is 3 × 3, or one such for each picture.
Tensor transform(const Tensor& matrix, const Tensor& rgb);
Tensor transform(const Mat3& matrix, const Tensor& rgb);

/// Through logarithms, which is several times faster on a CPU. Values at or below 0 give almost 0.
Tensor power(const Tensor& base, const Tensor& exponent);

Tensor srgb_decode(const Tensor& codes);
Tensor srgb_encode(const Tensor& linear);

/// Between sRGB, as bytes or as codes from 0 to 1, and linear Rec. 2020.
Tensor codes_of_wide(const Tensor& wide);
Tensor wide_of_bytes(const Tensor& bytes);
Tensor bytes_of_wide(const Tensor& wide);
Tensor bytes_of_codes(const Tensor& codes);

inline Tensor channel(const Tensor& pictures, std::int64_t index) { return pictures.narrow(1, index, 1); }
inline Tensor picture_mean(const Tensor& pictures) { return pictures.mean({2, 3}, true); }
Tensor luminance(const Tensor& wide);

/// Two planes, ln(r / g) and ln(b / g), and back to a colour with green at 1.
Tensor log_chroma(const Tensor& rgb);
Tensor colour_of(const Tensor& log_chroma);

/// Degrees between colours, without the channel axis.
Tensor angle(const Tensor& a, const Tensor& b);

/// Bilinear, as the library resizes inside networks.
Tensor stretch(const Tensor& pictures, torch::IntArrayRef size);

/// To a square, without aliasing.
Tensor resample(const Tensor& pictures, std::int64_t side);

}  // namespace evenlight::training
