#include "light/apply.h"

#include <cstring>

#include "core/parallel.h"
#include "image/checks.h"
#include "light/gains.h"
#include "light/relight.h"

namespace evenlight {
namespace {

constexpr int kTileRows = 96;

// Interpolates across once for each row of the Light, which leaves one multiply-add a pixel.
class TileGains {
 public:
  TileGains(const Grid<Light::Cell>& cells, const Rect& content, const Rect& tile)
      : cells_(cells), content_(content) {
    across_.reserve(tile.width);
    for (int x = tile.x; x < tile.x + tile.width; ++x)
      across_.emplace_back((x - content.x + 0.5) / content.width, cells.width);
  }

  void correct(const Relighting& picture, Span& span) {
    const Between down((span.y - content_.y + 0.5) / content_.height, cells_.height);
    if (down.first != row_) spread(down);
    relight(picture, gains_, down.share, span);
  }

 private:
  void spread(const Between& down) {
    row_ = down.first;
    for (std::size_t x = 0; x < across_.size(); ++x) {
      const Between& at = across_[x];
      const Light::Cell upper = mix(cells_(at.first, down.first), cells_(at.second, down.first), at.share);
      const Light::Cell lower = mix(cells_(at.first, down.second), cells_(at.second, down.second), at.share);
      for (std::size_t k = 0; k < upper.size(); ++k) {
        gains_.upper[k][x] = upper[k] * std::numbers::log2e_v<float>;
        gains_.to_lower[k][x] = (lower[k] - upper[k]) * std::numbers::log2e_v<float>;
      }
    }
  }

  GainRows gains_;
  const Grid<Light::Cell>& cells_;
  Rect content_;
  std::vector<Between> across_;
  int row_ = -1;
};

}  // namespace

void for_each_span(const ImageView& image, const Rect& part, const TileWork& work) {
  const int columns = pieces_of(part.width, kSpan);
  parallel_for(columns * pieces_of(part.height, kTileRows), [&](int index) {
    const int left = index % columns * kSpan;
    const int top = index / columns * kTileRows;
    const Rect tile{part.x + left, part.y + top, std::min(kSpan, part.width - left),
                    std::min(kTileRows, part.height - top)};
    const SpanWork work_on = work(tile);
    Span span{.x = tile.x, .count = tile.width};
    const std::ptrdiff_t bytes = tile.width * image.pixel_bytes();
    for (span.y = tile.y; span.y < tile.y + tile.height; ++span.y) {
      // The processor does not foresee the jump to a tile's next row.
      const std::uint8_t* ahead = image.at(tile.x, std::min(span.y + 2, image.height - 1));
      for (std::ptrdiff_t i = 0; i < bytes; i += 64) __builtin_prefetch(ahead + i);
      decode(image, span);
      work_on(span);
    }
  });
}

TileWork correction(const Light& light, const Scene& scene) {
  return [cells = as_stored(Grid(light.width(), light.height(), light.cells()), scene.image().orientation),
          picture = Relighting(scene.image(), scene.mean_luminance()), &scene](const Rect& tile) {
    return [&picture, gains = std::make_shared<TileGains>(cells, scene.frame().content, tile)](Span& span) {
      gains->correct(picture, span);
    };
  };
}

void apply(const Light& light, const Scene& scene, void* out, std::ptrdiff_t out_stride) {
  const ImageView& image = scene.image();
  ImageView target = image;
  target.data = out;
  if (out_stride != 0) target.stride = out_stride;
  check_view(target);
  const auto out_at = [&](int x, int y) { return const_cast<std::uint8_t*>(target.at(x, y)); };
  if (out == image.data && target.at(0, image.height - 1) != image.at(0, image.height - 1)) {
    invalid("pixels cannot change their stride in place");
  }

  const bool unchanged = light.is_white() || image.colours() == 1;
  if (out != image.data && (unchanged || scene.frame().has_bars || image.channels > 4)) {
    parallel_for(image.height, [&](int y) { std::memcpy(out_at(0, y), image.at(0, y), image.row_bytes()); });
  }
  if (unchanged) return;
  const TileWork work = correction(light, scene);
  const Rect part = scene.frame().has_bars ? scene.frame().content : Rect{0, 0, image.width, image.height};
  for_each_span(image, part, [&](const Rect& tile) {
    return [&, correct = work(tile)](Span& span) {
      correct(span);
      encode(span, image, out_at(span.x, span.y));
    };
  });
}

void apply(const Light& light, const ImageView& image, void* out, std::ptrdiff_t out_stride) {
  apply(light, Scene(image), out, out_stride);
}

}  // namespace evenlight
