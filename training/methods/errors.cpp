#include "methods/errors.h"

#include "networks/gan_nets.h"

namespace evenlight::training {

Tensor colour_error(const Tensor& result, const Tensor& truth) {
  const auto perceived = [](const Tensor& rgb) { return (rgb + .003).log().mul(.45).exp(); };
  const auto size = [](const Tensor& v) { return (v.square().sum(1) + 1e-5).sqrt().mean({1, 2}); };
  const Tensor target = perceived(truth * ((luminance(result).detach() + 1e-5) / (luminance(truth) + 1e-5)));
  const Tensor error = (perceived(result) - target) / (target.mean(1, true) + .15);
  return 60 * (size(error) + .5 * (size(error.diff(1, 2)) + size(error.diff(1, 3))));
}

Tensor squared_error(const Tensor& result, const Tensor& truth) {
  return ((result - truth) * 255).square().mean({1, 2, 3});
}

Tensor angular_error(const Tensor& result, const Tensor& truth) { return angle(result, truth).mean({1, 2}); }

Tensor reproduction_errors(const Tensor& thumbnail, const Tensor& light, const Tensor& true_light) {
  // Under several lights, the truth is their median.
  const Tensor truth = consensuses(thumbnail, colour_of(true_light)).narrow(1, 1, 1);
  const Tensor white = (truth / consensuses(thumbnail, colour_of(light))).transpose(1, 2);
  return angle(white, torch::ones_like(white));
}

}  // namespace evenlight::training
