#include "image/layout.h"

#include <cstring>

#include "core/parallel.h"

namespace evenlight {
namespace {

// A copy is a few instructions if the compiler knows its size, and else a call. 0 stands for any size.
template <int kSize>
void gather(const std::uint8_t* from, std::ptrdiff_t step, int count, std::ptrdiff_t size, std::uint8_t* to) {
  if (kSize != 0) size = kSize;
  for (int i = 0; i < count; ++i) std::memcpy(to + i * size, from + i * step, size);
}

}  // namespace

void copy_upright(const ImageView& image, const Image& to, const Rect& part) {
  const auto source = [&](int x, int y) {
    const auto [column, row] = stored_place(x, y, image.width, image.height, image.orientation);
    return image.at(column, row);
  };
  const std::ptrdiff_t step = part.width > 1 ? source(1, 0) - source(0, 0) : 0;
  const std::ptrdiff_t size = image.pixel_bytes();
  const auto copy = size == 1   ? gather<1>
                    : size == 3 ? gather<3>
                    : size == 4 ? gather<4>
                    : size == 6 ? gather<6>
                                : gather<0>;
  constexpr int kSide = 32;  // a square's rows come from the same cache lines when the picture turns
  parallel_for(pieces_of(part.height, kSide), [&](int band) {
    for (int x = 0; x < part.width; x += kSide) {
      for (int y = band * kSide; y < std::min(part.height, (band + 1) * kSide); ++y) {
        std::uint8_t* out = to.row(part.y + y) + (part.x + x) * size;
        // The processor cannot follow so many rows, and would wait for each line of the next square.
        for (std::ptrdiff_t i = kSide * size; i < std::min(2 * kSide, part.width - x) * size; i += 64)
          __builtin_prefetch(out + i, 1);
        copy(source(x, y), step, std::min(kSide, part.width - x), size, out);
      }
    }
  });
}

Image turned_upright(const ImageView& image) {
  ImageView shape = image;
  if (swaps_axes(image.orientation)) std::swap(shape.width, shape.height);
  shape.orientation = 1;
  Image result = Image::like(shape);
  copy_upright(image, result, {0, 0, result.width, result.height});
  return result;
}

void crop(Image& image, const Rect& part) {
  const ImageView whole = image;
  if (part == Rect{0, 0, whole.width, whole.height}) return;
  image.width = part.width;
  image.height = part.height;
  for (int y = 0; y < part.height; ++y)
    std::memmove(image.row(y), whole.at(part.x, part.y + y), image.row_bytes());
}

Image first_channel(const ImageView& image) {
  ImageView shape = image;
  shape.channels = 1;
  Image grey = Image::like(shape);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      std::memcpy(grey.row(y) + x * grey.pixel_bytes(), image.at(x, y), grey.pixel_bytes());
  }
  return grey;
}

Image in_colour(const ImageView& grey) {
  ImageView shape = grey;
  shape.channels += 2;
  Image result = Image::like(shape);
  const int size = size_of(grey.sample);
  parallel_for(grey.height, [&](int y) {
    std::uint8_t* out = result.row(y);
    for (int x = 0; x < grey.width; ++x) {
      for (int c = 0; c < result.channels; ++c, out += size)
        std::memcpy(out, grey.at(x, y) + (c / 3) * size, size);
    }
  });
  return result;
}

}  // namespace evenlight
