#include "image/scene.h"

#include <algorithm>

#include "image/checks.h"
#include "image/white_level.h"

namespace evenlight {

Scene::Scene(const ImageView& image, Look look) : image_(image) {
  check_view(image);
  frame_ = find_frame(image);
  const WhiteLevel level = find_white_level(image, frame_.content);
  white_ = level.white;
  image_.clip = level.clip;
  if (look == Look::kGlance) {
    constexpr int kLines = 3 * kThumbnailSide;
    thumbnail_ = make_thumbnail(image_, frame_.content, kThumbnailSide, kThumbnailSide, white_, kLines);
  } else if (std::min(frame_.content.width, frame_.content.height) >= 8 * kThumbnailSide) {
    detail_ = thumbnail(2 * kThumbnailSide, 2 * kThumbnailSide);
    thumbnail_ = halved(detail_);
  } else {
    thumbnail_ = thumbnail(kThumbnailSide, kThumbnailSide);
  }
  double seen = 1e-9;
  for (const Average& cell : thumbnail_.values) {
    mean_luminance_ += cell.coverage * luminance(cell.colour);
    seen += cell.coverage;
  }
  mean_luminance_ = std::max(mean_luminance_ / seen, 1e-6);
}

Thumbnail Scene::thumbnail(int width, int height) const {
  for (const Thumbnail* made : {&detail_, &thumbnail_}) {
    if (made->width == width && made->height == height) return *made;
  }
  return make_thumbnail(image_, frame_.content, width, height, white_);
}

Thumbnail Scene::thumbnail_within(int side) const {
  int width = frame_.content.width;
  int height = frame_.content.height;
  if (swaps_axes(image_.orientation)) std::swap(width, height);
  const double scale = std::min(1., 1. * side / std::max(width, height));
  const auto scaled = [&](int size) { return std::max(1, static_cast<int>(std::lround(size * scale))); };
  return thumbnail(scaled(width), scaled(height));
}

bool Scene::shows_light() const {
  constexpr int kThinnest = 32;
  const auto [shorter, longer] = std::minmax(frame_.content.width, frame_.content.height);
  if (shorter < kSmallestSide || longer / kThinnest >= shorter) return false;
  // A black-and-white photo may have a code value of chroma noise, or a small coloured logo.
  int seen = 0;
  int coloured = 0;
  for (const Average& cell : thumbnail_.values) {
    const auto [low, high] = std::minmax({cell.colour[0], cell.colour[1], cell.colour[2]});
    seen += cell.coverage > 0 ? 1 : 0;
    coloured += std::sqrt(high) - std::sqrt(low) > 1.5 / 255 * std::min(1., std::sqrt(mean_luminance_ / 0.02))
                    ? 1
                    : 0;
  }
  return coloured > seen / 100;
}

}  // namespace evenlight
