#include "match/shot.h"

namespace evenlight {
namespace {

Patch patch_of(const Average& cell, double mean_luminance) {
  const auto [red, green, blue] = cell.colour + kOnes * 1e-6;
  const double level = luminance({red, green, blue}) / mean_luminance;
  return {{static_cast<float>(std::log(red / green)), static_cast<float>(std::log(blue / green))},
          static_cast<float>(std::log(level)),
          cell.coverage > 0.5 && level > 0.05 && std::max({red, green, blue}) < 0.9};
}

Patch mixed(const Patch& a, const Patch& b, float share) {
  return {{std::lerp(a.chroma[0], b.chroma[0], share), std::lerp(a.chroma[1], b.chroma[1], share)},
          std::lerp(a.level, b.level, share),
          a.has_colour && b.has_colour};
}

}  // namespace

Patch ShotData::patch_at(double x, double y) const {
  const Between across(x, patches.width);
  const Between down(y, patches.height);
  const auto along = [&](int row) {
    return mixed(patches(across.first, row), patches(across.second, row), across.share);
  };
  return mixed(along(down.first), along(down.second), down.share);
}

Gains ShotData::corrected_at(double x, double y) const {
  const Patch patch = patch_at(x, y);
  const Gains gains = gains_at(light.at(x, y), brightness_of(patch.level));
  return {patch.chroma[0] + gains[0], patch.chroma[1] + gains[1]};
}

Shot::Shot(const ImageView& image, const Light& light, std::optional<std::int64_t> time) {
  const Scene scene(image);
  const auto data =
      std::make_shared<ShotData>(ShotData{{light.width(), light.height(), light.cells()}, time});
  data->light.set_confidence(light.confidence());
  data_ = data;
  if (!scene.shows_light()) return;
  data->patches = {kThumbnailSide, kThumbnailSide};
  for (std::size_t i = 0; i < data->patches.values.size(); ++i)
    data->patches.values[i] = patch_of(scene.thumbnail().values[i], scene.mean_luminance());
  data->features = features_of(scene);
  data->palette = palette_of(*data);
}

}  // namespace evenlight
