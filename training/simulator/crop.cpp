#include "simulator/crop.h"

#include <algorithm>

#include "colour/transfer.h"

namespace evenlight::training {

Crop::Crop(Dice& dice, int side, double smallest, bool aliased)
    : side_(side),
      aliased_(aliased),
      coverage_(std::min(dice(static_cast<float>(smallest), 1.15F), 1.F)),
      detail_cells_(8 + dice.below(25)),
      detail_share_(dice(0, .8F)) {
  if (coverage_ < 1) {
    width_ = std::min(coverage_ * dice(.85F, 1.15F), 1.F);
    height_ = std::min(coverage_ * dice(.85F, 1.15F), 1.F);
    slant_ = std::clamp(dice.normal(0, .04F), width_ - 1, 1 - width_);
    x_ = dice(-1, 1) * (1 - width_ - std::abs(slant_));
    y_ = dice(-1, 1) * (1 - height_);
  }
  if (dice.chance(.5F)) width_ = -width_;
  for (double& tint : detail_tint_) tint = dice.normal(0, .07F);
}

/// Compression leaves a small photo's detail grey, whereas in the thumbnail of a large one it has about half
/// of its surface's colour. After a simulated cast, grey detail would give the light away, and a network
/// would learn to drain wood and cloth. So detail gets some of that colour back, and a tint that hides the
/// rest.
void Crop::colour_detail(Rgb& codes) const {
  constexpr float kMost = 30;  // stronger edges keep their colour in a JPEG
  const Plane luma = luminance(codes);
  const Plane detail = (luma - blurred(luma, detail_cells_)).max(-kMost).min(kMost);
  const Plane depth = detail_share_ / (luma + kMost);
  for (int c = 0; c < 3; ++c) {
    const Plane colour = (codes[c] - luma) * depth + static_cast<float>(detail_tint_[c]);
    codes[c] = (codes[c] + detail * colour).max(0).min(255);
  }
}

template <class Value>
Rgb Crop::sample(const Value* planes, int stored) const {
  using Row = Eigen::Map<const Eigen::Array<Value, Eigen::Dynamic, 1>>;
  // A much larger picture is sampled finely and then averaged, lest it alias.
  const int fine = aliased_ ? 1 : std::max(static_cast<int>(2 * coverage_ * stored) / (3 * side_), 1);
  const int side = side_ * fine;
  const Eigen::ArrayXf steps = Eigen::ArrayXf::LinSpaced(side, 1.F / side - 1, 1 - 1.F / side);
  const auto in_pixels = [&](const Eigen::ArrayXf& places) -> Eigen::ArrayXf {
    const Eigen::ArrayXf exact = ((places + 1) * (stored / 2.F) - .5F).max(0).min(stored - 1);
    return aliased_ ? Eigen::ArrayXf(exact.round()) : exact;
  };
  const Eigen::ArrayXf ys = in_pixels(steps * height_ + y_);
  Rgb picture;
  for (Plane& plane : picture) plane.resize(side, side);
  Eigen::ArrayXf row = Eigen::ArrayXf::Zero(stored + 1);
  for (int y = 0; y < side; ++y) {
    const Eigen::ArrayXf xs = in_pixels(steps * width_ + (x_ + slant_ * steps[y]));
    const auto above = static_cast<int>(ys[y]);
    const float lower = ys[y] - above;
    for (int c = 0; c < 3; ++c) {
      const auto stored_row = [&](int at) { return Row(planes + (c * stored + at) * stored, stored); };
      row.head(stored) = stored_row(above).template cast<float>() * (1 - lower) +
                         stored_row(std::min(above + 1, stored - 1)).template cast<float>() * lower;
      float* __restrict out = &picture[c](0, y);
      for (int x = 0; x < side; ++x) {
        const auto left = static_cast<int>(xs[x]);
        out[x] = row[left] + (row[left + 1] - row[left]) * (xs[x] - left);
      }
    }
  }
  if (fine > 1) {
    for (Plane& plane : picture) plane = shrunk(plane, side_);
  }
  return picture;
}

Rgb Crop::of(const Pictures& pictures, int index) const {
  constexpr auto kKnee = static_cast<float>(kSrgbKnee);
  Rgb picture = sample(pictures.plane(index, 0), pictures.side);
  colour_detail(picture);
  for (Plane& plane : picture) {
    plane /= 255;
    plane = (((plane.max(kKnee) + .055F) / 1.055F).log() * 2.4F).exp() +
            (plane.min(kKnee) - kKnee) / static_cast<float>(kSrgbSlope);
  }
  return picture;
}

Rgb Crop::of(const Stack<std::uint16_t, 9>& rooms, int index, int group) const {
  return sample(reinterpret_cast<const Eigen::half*>(rooms.plane(index, 3 * group)), rooms.side);
}

}  // namespace evenlight::training
