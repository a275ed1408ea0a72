#include "shoot/look.h"

#include <algorithm>

#include "evenlight/error.h"
#include "match/shot.h"
#include "options/corrector.h"

namespace evenlight {

namespace fs = std::filesystem;

Settings settings_to_look(const Settings& settings, bool leads) {
  Settings before{settings.method, settings.light, {.local = settings.controls.local}};
  if (leads) {
    before.controls.neutral = settings.controls.neutral;
    std::ranges::copy_if(settings.controls.brush, std::back_inserter(before.controls.brush),
                         [](const Stroke& stroke) { return stroke.effect == Stroke::Effect::kNeutral; });
  }
  return before;
}

std::string version_of(const fs::path& file) {
  std::error_code missing;
  return ' ' + file.string() + ' ' + std::to_string(fs::file_size(file, missing)) + ' ' +
         std::to_string(fs::last_write_time(file, missing).time_since_epoch().count());
}

Look look_of(const Corrector& corrector, const fs::path& file, const Look& earlier) {
  constexpr int kSide = 600;  // more than matching looks at
  const std::string key = corrector.settings().save.recipe + version_of(file);
  if (key == earlier.key) return earlier;
  const Photo photo = Photo::open(file, kSide);
  const Scene scene(photo.overview());
  return {key, Shot::Impl::make(scene, estimate(corrector, photo, scene), photo.time()),
          photo.overview().is_raw};
}

Shot shot_of(const Corrector& corrector, const fs::path& file) {
  try {
    return look_of({settings_to_look(corrector.settings(), false), corrector.estimator()}, file).shot;
  } catch (const Error&) {
    return {};
  }
}

Controls controls_after_match(Controls controls) {
  controls.local = 1;  // it would pull each picture towards its own mean again
  return controls;
}

}  // namespace evenlight
