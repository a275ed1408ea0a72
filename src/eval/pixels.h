// Pixel by pixel access, for preparing and scoring a data set's pictures.
#pragma once

#include <algorithm>

#include "colour/matrix.h"
#include "image/samples.h"

namespace evenlight {

/// The stored values of a colour pixel, with white at 1.
inline Vec3 pixel_at(const ImageView& image, int x, int y) {
  return {value_at(image, x, y, 0), value_at(image, x, y, 1), value_at(image, x, y, 2)};
}

inline double largest_value(const ImageView& image) {
  double largest = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      largest = std::max(largest, std::ranges::max(pixel_at(image, x, y)));
  }
  return largest;
}

/// Floats from a function of the column and the row, with the size of `like`.
template <typename Colour>
Image linear_image(const ImageView& like, const ColourSpace& space, const Colour& colour_at) {
  Image image(like.width, like.height, 3, Sample::kF32);
  image.space = space;
  auto* out = image.row<float>(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (const double value : colour_at(x, y)) *out++ = static_cast<float>(value);
    }
  }
  return image;
}

}  // namespace evenlight
