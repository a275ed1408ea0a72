#include "match/shot.h"

#include "light/summary.h"

namespace evenlight {
namespace {

Patch patch_of(const Average& cell, double mean_luminance) {
  const auto [red, green, blue] = cell.colour + kOnes * 1e-6;
  const double level = luminance({red, green, blue}) / mean_luminance;
  return {{static_cast<float>(std::log(red / green)), static_cast<float>(std::log(blue / green))},
          static_cast<float>(std::log(level)),
          cell.coverage > 0.5 && level > 0.05 && std::max({red, green, blue}) < 0.9};
}

double share_shown(const Scene& scene) {
  const double darkest = scene.image().is_raw ? 0.0005 : 0.004;  // code 13 of 255, where few shades are left
  const std::vector<Average>& cells = scene.thumbnail().values;
  const auto shown = std::ranges::count_if(cells, [&](const Average& cell) {
    return luminance(cell.colour) > darkest && std::ranges::max(cell.colour) < 0.9;
  });
  return static_cast<double>(shown) / static_cast<double>(cells.size());
}

Patch mixed(const Patch& a, const Patch& b, float share) {
  return {{std::lerp(a.chroma[0], b.chroma[0], share), std::lerp(a.chroma[1], b.chroma[1], share)},
          std::lerp(a.level, b.level, share),
          a.has_colour && b.has_colour};
}

}  // namespace

Patch Shot::Impl::patch_at(double x, double y) const {
  const Between across(x, patches.width);
  const Between down(y, patches.height);
  const auto along = [&](int row) {
    return mixed(patches(across.first, row), patches(across.second, row), across.share);
  };
  return mixed(along(down.first), along(down.second), down.share);
}

Gains Shot::Impl::corrected(const Patch& patch, double x, double y) const {
  const Gains gains = gains_at(light.at(x, y), brightness_of(patch.level));
  return {patch.chroma[0] + gains[0], patch.chroma[1] + gains[1]};
}

Shot::Shot(const ImageView& image, const Light& light, std::optional<std::int64_t> time)
    : Shot(Impl::make(Scene(image), light, time)) {}

Shot Shot::Impl::make(const Scene& scene, const Light& light, std::optional<std::int64_t> time) {
  const auto data = std::make_shared<Impl>(Impl{{light.width(), light.height(), light.cells()},
                                                time,
                                                scene.image().is_raw,
                                                measure_exposure(scene),
                                                std::log(scene.mean_luminance() + 1e-9),
                                                Glance(scene),
                                                share_shown(scene)});
  data->light.set_confidence(light.confidence());
  Shot shot;
  shot.impl_ = data;
  data->is_mute = data->is_blank() || !scene.shows_light();
  if (data->is_mute) return shot;
  data->overall = gains_at(cell_of(overall_light(local_lights(light, scene, scene.thumbnail()))), 0);
  data->patches = {kThumbnailSide, kThumbnailSide};
  for (std::size_t i = 0; i < data->patches.values.size(); ++i)
    data->patches.values[i] = patch_of(scene.thumbnail().values[i], scene.mean_luminance());
  data->features = features_of(scene);
  data->palette = palette_of(*data);
  return shot;
}

}  // namespace evenlight
