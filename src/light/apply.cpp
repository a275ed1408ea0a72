#include "light/apply.h"

#include <cstring>

#include "core/parallel.h"
#include "image/checks.h"
#include "image/layout.h"
#include "image/samples.h"
#include "light/inside.h"
#include "light/recover.h"
#include "light/relight.h"
#include "light/tone.h"

namespace evenlight {
namespace {

constexpr int kTileRows = 144;

// The processor does not foresee the jump to a tile's next row. Unless this is inlined, GCC finds
// that it has no effect, and drops the call.
[[gnu::always_inline]] inline void prefetch_below(const ImageView& image, const Span& span) {
  const std::uint8_t* ahead = image.at(span.x, std::min(span.y + 2, image.height - 1));
  for (std::ptrdiff_t i = 0; i < span.count * image.pixel_bytes() + 63; i += 64)
    __builtin_prefetch(ahead + i);
}

}  // namespace

void for_each_tile(const Rect& part, int rows, const std::function<void(const Rect&)>& work) {
  const int columns = pieces_of(part.width, kSpan);
  parallel_for(columns * pieces_of(part.height, rows), [&](int index) {
    const int left = index % columns * kSpan;
    const int top = index / columns * rows;
    work(
        {part.x + left, part.y + top, std::min(kSpan, part.width - left), std::min(rows, part.height - top)});
  });
}

void for_each_span(const ImageView& image, const Rect& part, const TileWork& work) {
  for_each_tile(part, kTileRows, [&](const Rect& tile) {
    const SpanWork work_on = work(tile);
    Span span{.x = tile.x, .count = tile.width};
    for (span.y = tile.y; span.y < tile.y + tile.height; ++span.y) {
      prefetch_below(image, span);
      decode(image, span);
      work_on(span);
    }
  });
}

namespace {

// Only the light's tone can act on it.
void apply_to_grey(const Light& light, const ImageView& grey, const ImageView& target) {
  Light tone;
  tone.set_tone(light.tone());
  Light::Impl{.protection = Light::Impl::of(light).protection}.put_in(tone);
  const Image colour = in_colour(grey);
  apply(tone, colour, colour.row(0));
  for (int y = 0; y < grey.height; ++y) {
    for (int x = 0; x < grey.width; ++x)
      std::memcpy(const_cast<std::uint8_t*>(target.at(x, y)), colour.at(x, y) + 2 * size_of(grey.sample),
                  grey.pixel_bytes());
  }
}

TileWork correction_by_cells(const Light& light, const Scene& scene) {
  return [cells = as_stored(Grid(light.width(), light.height(), light.cells()), scene.image().orientation),
          picture = Relighting(scene.image(), scene.mean_luminance()), &scene](const Rect& tile) {
    return [&picture, gains = std::make_shared<TileCells<6>>(cells, scene.frame().content, tile,
                                                             std::numbers::log2e_v<float>)](Span& span) {
      relight(picture, gains->rows(), gains->move_to(span.y), span);
    };
  };
}

TileWork toning(const Light& light, const Scene& scene) {
  const TileWork work = [&light, picture = Relighting(scene.image(), scene.mean_luminance())](const Rect&) {
    return [&](Span& span) {
      if (!light.tone().empty()) apply_tone(picture, light.tone(), span);
    };
  };
  const std::shared_ptr<const Protection> protection = Light::Impl::of(light).protection;
  return protection && !light.tone().empty() ? sparing(*protection, scene, work) : work;
}

}  // namespace

TileWork correction(const Light& light, const Scene& scene) {
  const std::shared_ptr<const Renderer> renderer = Light::Impl::of(light).renderer;
  TileWork work = renderer ? renderer->correction(scene) : correction_by_cells(light, scene);
  const bool recovers = scene.image().is_raw && std::isfinite(scene.image().clip);
  if (scene.white() == 1 && light.tone().empty() && !recovers) return work;
  return [work, recovers, &scene, tone = toning(light, scene)](const Rect& tile) {
    return [&, correct = work(tile), brighten = tone(tile)](Span& span) {
      if (scene.white() != 1) multiply(span, 1 / scene.white());
      recovers ? correct_and_recover(scene.image(), correct, span) : correct(span);
      brighten(span);
      if (scene.white() != 1) multiply(span, scene.white());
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

  const bool recovers = image.is_raw && std::isfinite(image.clip);
  if (image.colours() == 1 && !light.tone().empty()) return apply_to_grey(light, image, target);
  const bool unchanged = (light.is_white() && !recovers) || image.colours() == 1;
  if (out != image.data && (unchanged || scene.frame().has_bars || image.channels > 4)) {
    parallel_for(image.height, [&](int y) { std::memcpy(out_at(0, y), image.at(0, y), image.row_bytes()); });
  }
  if (unchanged) return;
  const TileWork work = correction(light, scene);
  const Rect part = scene.frame().has_bars ? scene.frame().content : Rect{0, 0, image.width, image.height};
  for_each_span(image, part, [&](const Rect& tile) {
    return [&, correct = work(tile)](Span& span) {
      if (out != image.data) prefetch_below(target, span);
      correct(span);
      encode(span, image, out_at(span.x, span.y));
    };
  });
}

void apply(const Light& light, const ImageView& image, void* out, std::ptrdiff_t out_stride) {
  apply(light, Scene(image), out, out_stride);
}

}  // namespace evenlight
