// The order in which the controls act. Those that say what the light is come before those of taste.
#include "light/controls.h"

#include "light/brush.h"
#include "light/inside.h"
#include "light/neutral.h"
#include "light/protect.h"
#include "light/shades.h"
#include "light/summary.h"
#include "light/wrap.h"

namespace evenlight {
namespace {

Cells evened(const Light& light, const Scene& scene, double local) {
  Cells cells(light.width(), light.height(), light.cells());
  if (local == 1) return cells;
  const Light::Cell overall = cell_of(overall_light(local_lights(light, scene, scene.thumbnail())));
  for (Light::Cell& cell : cells.values) cell = mix(overall, cell, static_cast<float>(local));
  return cells;
}

// With one correction for the whole picture, every spot sets that one.
void mark_spots(Guide& guide, const Controls& controls) {
  const auto is_whole = [&](const Spot& spot) {
    return spot.reach == Spot::kWholePhoto || (controls.local == 0 && spot.reach == 0);
  };
  const auto count = static_cast<double>(std::ranges::count_if(controls.neutral, is_whole));
  Light::Cell mean{};
  for (const Spot& spot : controls.neutral) {
    if (is_whole(spot)) shift(mean, missing_at(guide, spot), 1 / count);
  }
  for (Light::Cell& cell : guide.cells.values) shift(cell, gains_at(mean, 0));
  for (const Spot& spot : controls.neutral) {
    if (!is_whole(spot)) make_neutral(guide, spot);
  }
}

void shade(Cells& cells, const Scene& scene, const Controls& controls) {
  const Light::Cell as_shot = cell_of(scene.image().as_shot);
  const Gains offset = controls.temperature != 0 || controls.tint != 0
                           ? gains_for(controls.temperature, controls.tint)
                           : Gains{};
  for (Light::Cell& cell : cells.values) {
    if (controls.keep_warmth > 0) cell = with_warmth(cell, controls.keep_warmth);
    cell = mix(as_shot, cell, static_cast<float>(controls.strength));
    shift(cell, offset);
  }
}

Light with_colours(const Light& light, const Scene& scene, const Controls& controls) {
  Cells cells = evened(light, scene, controls.local);
  if (controls.neutral.empty() && controls.brush.empty()) {
    shade(cells, scene, controls);
  } else {
    Guide guide(scene, light_from(std::move(cells)));
    const std::vector<Grid<float>> masks = masks_of(guide, controls.brush);
    mark_spots(guide, controls);
    for (std::size_t i = 0; i < masks.size(); ++i) {
      if (controls.brush[i].effect == Stroke::Effect::kNeutral) make_neutral(guide, masks[i]);
    }
    shade(guide.cells, scene, controls);
    paint(guide, controls.brush, masks);
    cells = std::move(guide.cells);
  }
  Light result = light_from(std::move(cells));
  if (scene.image().wraps) result = wrapped(result);
  std::shared_ptr<const Protection> protection = Light::Impl::of(light).protection;
  if (controls.protect) {
    protection = std::make_shared<const Protection>(protection_of(*controls.protect, scene));
    result = with_mask(result, *protection, scene);
  }
  Light::Impl{.protection = protection}.put_in(result);
  result.set_confidence(light.confidence());
  result.set_tone(light.tone());
  return result;
}

}  // namespace

Light adjust(const Light& light, const Scene& scene, const Controls& controls) {
  controls.check();
  Controls of_colour = controls;
  of_colour.brighten = 0;
  Light result = of_colour.change_nothing() ? light : with_colours(light, scene, controls);
  if (controls.brighten > 0) {
    const std::optional<Exposure> matched = Light::Impl::of(light).exposure;
    result.set_tone(
        brightening(matched ? *matched : measure_exposure(scene), controls.brighten, scene.image().is_raw));
  }
  return result;
}

Light adjust(const Light& light, const ImageView& image, const Controls& controls) {
  return controls.change_nothing() ? light : adjust(light, Scene(image), controls);
}

}  // namespace evenlight
