#include "light/apply.h"
#include "methods/method.h"

namespace evenlight {
namespace {

Light light_of(const Method& method, const Scene& scene) {
  return scene.shows_light() ? method.estimate(scene) : Light();
}

}  // namespace

Estimator::Estimator(const MethodOptions& options) : options_(options), method_(make_method(options)) {}

Light Estimator::estimate(const ImageView& image) const { return light_of(*method_, Scene(image)); }

Light Estimator::correct(const ImageView& image, void* out, std::ptrdiff_t out_stride) const {
  const Scene scene(image);
  Light light = light_of(*method_, scene);
  apply(light, scene, out, out_stride);
  return light;
}

}  // namespace evenlight
