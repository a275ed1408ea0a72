#include "methods/edits.h"

#include "colour/temperature.h"
#include "networks/field_net.h"
#include "simulator/lights.h"

namespace evenlight::training {
namespace {

constexpr std::int64_t kEventsAtOnce = 32;
constexpr double kClearlyWorse = 10;  // mired
constexpr double kLargeError = 35;

/// From a small change of log chroma, as a row, to one in mired and tint.
Tensor to_sliders() {
  const auto change = [](double mired, double tint) {
    const Vec3 light = light_of_edit(mired, tint) / light_of_edit(0, 0);
    return torch::tensor({std::log(light[0] / light[1]), std::log(light[2] / light[1])}, torch::kFloat);
  };
  return torch::stack({change(1, 0), change(0, 1)}).inverse();
}

/// The exact moves of the sliders that take these lights out.
Tensor edits_of(const Tensor& lights) {
  const Temperature white = temperature_of(kOnes);
  std::vector<double> values;
  for (const Tensor& gains : lights.exp().unbind()) {
    const Temperature found = temperature_of({gains[0].item<double>(), 1, gains[1].item<double>()});
    values.insert(values.end(), {1e6 / found.kelvin - 1e6 / white.kelvin, found.tint - white.tint});
  }
  return torch::tensor(values, torch::kFloat).view({-1, 2});
}

}  // namespace

Tensor overall_light(const Tensor& light, const Tensor& picture) {
  const Tensor weight =
      (1 + brightness(picture, exposure_of(picture))) * (picture.amax(1, true) < .98) + 1e-9;
  return (light * weight).sum({2, 3}) / weight.sum({2, 3});
}

Tensor edit_error(const Tensor& difference) {
  // A mired changes colour twice as much as a step of tint, but eyes forgive it more.
  static const Tensor weighted = to_sliders() * torch::tensor({.08F, .1F});
  return (difference.unsqueeze(2) * weighted.to(difference.device(), torch::kFloat, /*non_blocking=*/true))
      .sum(1)
      .abs()
      .sum(1);
}

Figures errors_on_events(const Events& events, std::int64_t side, const FindLight& find) {
  if (events.pictures.size(0) == 0) return {};
  std::vector<Tensor> lights;
  std::vector<Tensor> confidences;
  for (const Tensor& part : events.pictures.split(kEventsAtOnce)) {
    const Tensor pictures = resample(wide_of_bytes(part), side);
    const auto [light, confidence] = find(pictures);
    lights.push_back(overall_light(light.cpu(), pictures));
    confidences.push_back(confidence.cpu());
  }
  const std::vector<Tensor> errors = (edits_of(torch::cat(lights)) - events.edits).abs().unbind(1);
  const Tensor confidence = torch::cat(confidences);
  const Tensor least_sure = confidence <= confidence.quantile(.2);
  const auto mean = [](const Tensor& values) { return values.to(torch::kFloat).mean().item<double>(); };
  return {{"events_mired", mean(errors[0])},
          {"events_tint", mean(errors[1])},
          {"events_worse", mean(errors[0] > events.edits.select(1, 0).abs() + kClearlyWorse)},
          {"events_caught", mean(least_sure.index({errors[0] > kLargeError}))}};
}

}  // namespace evenlight::training
