#include "io/develop/balance.h"

#include <cmath>

#include "image/samples.h"

namespace evenlight {
namespace {

using Cell = std::array<double, 4>;

// The roots of the 2×2 values at an even place, unless one of them may have clipped.
std::optional<Cell> roots_at(const Mosaic& mosaic, int left, int top) {
  constexpr double kLowestClip = 0.75;
  const bool has_codes = mosaic.samples.sample == Sample::kU16;
  Cell roots{};
  for (int i = 0; i < 4; ++i) {
    const double stored = value_at(mosaic.samples, left + i % 2, top + i / 2, 0);
    const double code = stored * (has_codes ? kWhite<std::uint16_t> : 1) - mosaic.black[i];
    if (!(code < (has_codes ? kLowestClip * mosaic.range : kLargestValue))) return std::nullopt;
    roots[i] = std::sqrt(std::max(code * mosaic.scale[mosaic.pattern.values[i]], 0.));
  }
  return roots;
}

}  // namespace

std::array<float, 3> balance_of(const Mosaic& mosaic) {
  constexpr double kMostGain = 4;
  const int width = mosaic.samples.width;
  const int height = mosaic.samples.height;
  // Nearer pixels would differ mostly by noise, and further ones by the colours of things.
  const int apart = 2 * std::max(std::max(width, height) / 512, 2);
  Vec3 contrast = kOnes * 1e-9;
  for (int y = 0; y + apart + 2 <= height; y += apart) {
    for (int x = 0; x + apart + 2 <= width; x += apart) {
      const std::optional<Cell> here = roots_at(mosaic, x, y);
      const std::optional<Cell> there = roots_at(mosaic, x + apart, y + apart);
      if (!here || !there) continue;
      for (int i = 0; i < 4; ++i) {
        const int c = mosaic.pattern.values[i];
        contrast[c] += std::pow((*here)[i] - (*there)[i], 2) * (c == 1 ? 0.5 : 1);
      }
    }
  }
  const auto gain = [&](int c) {
    return static_cast<float>(std::clamp(contrast[1] / contrast[c], 1 / kMostGain, kMostGain));
  };
  return {gain(0), 1, gain(2)};
}

}  // namespace evenlight
