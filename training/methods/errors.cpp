#include "methods/errors.h"

#include "colour/difference.h"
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

Tensor mean_delta_e(const Tensor& first, const Tensor& second) {
  const Tensor both = torch::stack({first, second}).slice(3, 0, {}, 2).slice(4, 0, {}, 2);
  const Tensor srgb = transform(kWideToSrgb, both.flatten(0, 1)).clamp(0, 1);
  const Tensor pixels = srgb.movedim(1, -1).reshape({2, -1, 3}).to(torch::kCPU, torch::kDouble);
  const auto values = pixels.accessor<double, 3>();
  std::vector<double> differences(pixels.size(1));
  for (std::int64_t i = 0; i < pixels.size(1); ++i) {
    const auto lab = [&](int side) {
      return lab_of({values[side][i][0], values[side][i][1], values[side][i][2]});
    };
    differences[i] = delta_e(lab(0), lab(1));
  }
  return torch::tensor(differences).view({first.size(0), -1}).mean(1).to(first.options());
}

Tensor cast_left(const Tensor& picture, const Tensor& result, const Tensor& truth) {
  const auto cast = [&](const Tensor& rgb) { return log_chroma((rgb + .01) / (truth + .01)); };
  const Tensor before = cast(picture);
  return (cast(result) * before).sum({1, 2, 3}) / (before.square().sum({1, 2, 3}) + 1e-9);
}

Tensor reproduction_errors(const Tensor& thumbnail, const Tensor& light, const Tensor& true_light) {
  // Under several lights, the truth is their median.
  const Tensor truth = consensuses(thumbnail, colour_of(true_light)).narrow(1, 1, 1);
  const Tensor white = (truth / consensuses(thumbnail, colour_of(light))).transpose(1, 2);
  return angle(white, torch::ones_like(white));
}

}  // namespace evenlight::training
