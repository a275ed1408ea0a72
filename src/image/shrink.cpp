#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "evenlight/preview.h"
#include "image/checks.h"
#include "image/layout.h"
#include "image/span.h"

namespace evenlight {
namespace {

// The stretch of the picture's pixels that one pixel of the copy covers, along one axis.
struct Cover {
  Cover(int index, int count, int size)
      : from(1. * index * size / count),
        to(1. * (index + 1) * size / count),
        first(static_cast<int>(from)),
        end(std::min(size, static_cast<int>(std::ceil(to)))) {}

  [[nodiscard]] float share(int pixel) const {
    return static_cast<float>((std::min(to, pixel + 1.) - std::max(from, 1. * pixel)) / (to - from));
  }

  double from, to;
  int first, end;
};

// Red, green and blue times alpha, and alpha.
using Sums = std::array<std::vector<float>, 4>;

Sums average_down(const ImageView& image, const Cover& rows) {
  Sums sums;
  for (std::vector<float>& plane : sums) plane.resize(image.width);
  Span span;
  for (span.y = rows.first; span.y < rows.end; ++span.y) {
    const float share = rows.share(span.y);
    for (span.x = 0; span.x < image.width; span.x += kSpan) {
      span.count = std::min(kSpan, image.width - span.x);
      decode(image, span);
      if (!image.has_alpha()) span.alpha.fill(1);
      for (int c = 0; c < 4; ++c) {
        float* sum = &sums[c][span.x];
        for (int x = 0; x < span.count; ++x) sum[x] += share * span.alpha[x] * (c < 3 ? span.rgb[c][x] : 1);
      }
    }
  }
  return sums;
}

void fill_row(const ImageView& image, const Image& small, int y) {
  const Sums sums = average_down(image, Cover(y, small.height, image.height));
  Span span{.y = y};
  for (; span.x < small.width; span.x += kSpan) {
    span.count = std::min(kSpan, small.width - span.x);
    for (int x = 0; x < span.count; ++x) {
      const Cover columns(span.x + x, small.width, image.width);
      std::array<float, 4> sum{};
      for (int column = columns.first; column < columns.end; ++column) {
        const float share = columns.share(column);
        for (int c = 0; c < 4; ++c) sum[c] += share * sums[c][column];
      }
      for (int c = 0; c < 3; ++c) span.rgb[c][x] = sum[c] / std::max(sum[3], 1e-9F);
      span.alpha[x] = sum[3];
    }
    encode(span, small, small.row(y) + span.x * small.pixel_bytes());
  }
}

}  // namespace

Image shrink(const ImageView& image, int side) {
  check_view(image);
  if (side < 1) invalid("a preview needs at least one pixel");
  if (image.colours() == 1) return shrink(in_colour(image), side);
  const double scale = std::min(1., 1. * side / std::max(image.width, image.height));
  ImageView shape = image;
  for (int* size : {&shape.width, &shape.height})
    *size = std::max(1, static_cast<int>(std::lround(*size * scale)));
  shape.channels = image.has_alpha() ? 4 : 3;
  Image small = Image::like(shape);
  parallel_for(small.height, [&](int y) { fill_row(image, small, y); });
  return small;
}

}  // namespace evenlight
