#include "options/corrector.h"

#include "io/photo.h"
#include "light/apply.h"
#include "light/controls.h"
#include "methods/method.h"
#include "options/recipe.h"

namespace evenlight {
namespace {

Light before_controls(const Corrector& corrector, const Scene& scene) {
  const std::optional<LightFile>& known = corrector.settings().light;
  return known ? known->for_picture(scene.image()) : find_light(method_of(corrector.estimator()), scene);
}

}  // namespace

Light estimate(const Corrector& corrector, const Photo& photo, const Scene& scene) {
  const Document& document = Photo::Impl::of(photo);
  return naming(document.name, [&] {
    return adjust(before_controls(corrector, scene), scene, document.pages.front(),
                  corrector.settings().controls);
  });
}

Corrector::Corrector(const Settings& settings) : Corrector(settings, Estimator(settings.method)) {}

Corrector::Corrector(const Settings& settings, Estimator estimator)
    : settings_(settings), estimator_(std::move(estimator)) {
  settings.controls.check();
  settings_.save.recipe = recipe_of(settings);
}

Light Corrector::estimate(const ImageView& image) const {
  const Scene scene(image);
  return adjust(before_controls(*this, scene), scene, settings_.controls);
}

Light Corrector::estimate(const Photo& photo) const {
  return evenlight::estimate(*this, photo, Scene(photo.overview()));
}

Light Corrector::correct(const ImageView& image, void* out, std::ptrdiff_t out_stride) const {
  const Scene scene(image);
  Light light = adjust(before_controls(*this, scene), scene, settings_.controls);
  apply(light, scene, out, out_stride);
  return light;
}

Light Corrector::correct(Photo& photo) const {
  return evenlight::correct(
      photo, [&](const Scene& scene) { return before_controls(*this, scene); }, settings_.controls);
}

}  // namespace evenlight
