#include "data/pixels.h"

#include "colour/transfer.h"

namespace evenlight::training {

Tensor to_tensor(const Mat3& matrix, torch::Device device) {
  std::vector<float> values;
  for (const Vec3& row : matrix) values.insert(values.end(), row.begin(), row.end());
  return torch::tensor(values).view({3, 3}).to(device, torch::kFloat, /*non_blocking=*/true);
}

Tensor transform(const Tensor& matrix, const Tensor& rgb) {
  const Tensor m = matrix.reshape({-1, 3, 3, 1, 1});
  return (m.select(2, 0) * channel(rgb, 0))
      .addcmul_(m.select(2, 1), channel(rgb, 1))
      .addcmul_(m.select(2, 2), channel(rgb, 2));
}

Tensor transform(const Mat3& matrix, const Tensor& rgb) {
  return transform(to_tensor(matrix, rgb.device()), rgb);
}

Tensor power(const Tensor& base, const Tensor& exponent) {
  return base.clamp_min(1e-7).log_().mul_(exponent).exp_();
}

Tensor srgb_decode(const Tensor& codes) {
  const Tensor curve = ((codes.clamp_min(kSrgbKnee) + .055) / 1.055).log().mul(2.4).exp();
  return curve + (codes.clamp_max(kSrgbKnee) - kSrgbKnee) / kSrgbSlope;
}

Tensor srgb_encode(const Tensor& linear) {
  constexpr double kKnee = kSrgbKnee / kSrgbSlope;
  const Tensor curve = linear.clamp_min(kKnee).log().div(2.4).exp() * 1.055 - .055;
  return curve + (linear.clamp_max(kKnee) - kKnee) * kSrgbSlope;
}

Tensor wide_of_bytes(const Tensor& bytes) { return transform(kSrgbToWide, srgb_decode(bytes / 255.)); }
Tensor codes_of_wide(const Tensor& wide) { return srgb_encode(transform(kWideToSrgb, wide).clamp(0, 1)); }
Tensor bytes_of_wide(const Tensor& wide) { return bytes_of_codes(codes_of_wide(wide)); }
Tensor bytes_of_codes(const Tensor& codes) { return (codes.clamp(0, 1) * 255).round().to(torch::kByte); }

Tensor luminance(const Tensor& wide) {
  return (channel(wide, 0) * kWideLuminance[0])
      .add_(channel(wide, 1), kWideLuminance[1])
      .add_(channel(wide, 2), kWideLuminance[2]);
}

Tensor log_chroma(const Tensor& rgb) { return (rgb.slice(1, 0, 3, 2) / channel(rgb, 1)).log(); }

Tensor colour_of(const Tensor& log_chroma) {
  const Tensor gains = log_chroma.exp();
  return torch::cat({channel(gains, 0), torch::ones_like(channel(gains, 0)), channel(gains, 1)}, 1);
}

Tensor angle(const Tensor& a, const Tensor& b) {
  return torch::atan2(torch::linalg_cross(a, b, 1).square().sum(1).sqrt(), (a * b).sum(1)).rad2deg();
}

Tensor stretch(const Tensor& pictures, torch::IntArrayRef size) {
  return torch::upsample_bilinear2d(pictures, size, /*align_corners=*/false);
}

Tensor resample(const Tensor& pictures, std::int64_t side) {
  return torch::_upsample_bilinear2d_aa(pictures, {side, side}, /*align_corners=*/false);
}

}  // namespace evenlight::training
