#include "samples/batch.h"

#include "samples/stage.h"

namespace evenlight::training {
namespace {

constexpr double kDaylightMired = 1e6 / 5500;

/// The space in which lights and white balance act as three gains, and the colours that it gives.
class Sensor {
 public:
  explicit Sensor(const Dice& dice) {
    constexpr Mat3 kTypicalSensor{{{.80, .20, 0}, {.06, .78, .16}, {.02, .22, .76}}};
    std::vector<Tensor> spaces;
    std::vector<Tensor> inverses;
    for (const Mat3& space : {kWideToSrgb, diagonal(kOnes), diagonal(kOnes), kTypicalSensor}) {
      spaces.push_back(to_tensor(space, dice.device));
      inverses.push_back(to_tensor(inverse(space), dice.device));
    }
    const Tensor choice = dice.pick(std::ssize(spaces));
    from_wide = torch::stack(spaces).index_select(0, choice);
    to_wide = torch::stack(inverses).index_select(0, choice);
    to_srgb = to_tensor(kWideToSrgb, dice.device).matmul(to_wide);

    // Other makers' colours: a random matrix that keeps white. Some profiles, and poor lamps, leave colours
    // dull.
    const Tensor identity = torch::eye(3, dice.device);
    Tensor change = dice.each(9).normal(0, .03).view({-1, 3, 3});
    const Tensor dullness = dice.uniform(-4, .5).clamp_min(0);
    change += (dice.normal(0, .1) - dullness).view({-1, 1, 1}) * identity;
    look = identity + change - change.mean(2, true);
    from_scene = from_wide.matmul(to_tensor(kSrgbToWide, dice.device)).matmul(look);
  }

  [[nodiscard]] Tensor see(const Tensor& light) const {
    return transform(from_wide, light / luminance(light)).clamp_min(.04);
  }
  [[nodiscard]] Tensor brightness(const Tensor& colour) const {
    return luminance(transform(to_wide, colour)).clamp_min(.05);
  }

  Tensor from_wide, to_wide, to_srgb, look, from_scene;
};

/// Exposure, a tone curve and clipping, on linear sRGB.
class Developer {
 public:
  Developer(const Dice& dice, const Stage& stage)
      : is_raw_(stage.is_raw.to(torch::kFloat)), contrast_(stage.contrast), shoulder_(stage.shoulder) {
    const Tensor finished = (stage.source == kPhotos) | (stage.source == kPairs);
    const Tensor level = picture_mean(channel(stage.truth, 1).clamp_min(0).sqrt()).square() + 1e-6;
    const Tensor metered = dice.uniform(-2.6, -.8).exp() * (1 + shoulder_) / level;
    exposure = torch::where(finished, dice.uniform(.6, 1.15), metered);
    exposure *= torch::where(stage.is_raw, dice.uniform(.3, 1.2), 1);
  }

  /// Raw data is left unclipped, as it reaches beyond sRGB.
  Tensor operator()(const Tensor& exposed) const {
    const Tensor toned = power(exposed, contrast_);
    return (toned / (shoulder_ * toned).add_(1)).clamp_max_(1).lerp_(exposed, is_raw_);
  }

  Tensor exposure;

 private:
  Tensor is_raw_, contrast_, shoulder_;
};

/// What the camera takes for white: daylight, a wrong preset, the main light, or a partial automatic balance.
Tensor camera_white(const Dice& dice, const Sensor& sensor, const Lights& lights,
                    const Tensor& layer_brightness, double daylight_balance) {
  const Tensor weights = picture_mean(layer_brightness.clamp_max(4)) + 1e-9;
  const Tensor average = (torch::stack(lights, 1) * (weights / weights.sum(1, true)).unsqueeze(2)).sum(1);
  const Tensor daylight_mired = dice.normal(kDaylightMired, 8);
  const Tensor daylight = sensor.see(light_at(daylight_mired, dice.normal(9, 3)));
  const Tensor preset_mired = dice.uniform(120, 350);
  const Tensor preset = sensor.see(light_at(preset_mired, dice.normal(0, 12)));

  Tensor white = daylight * power(average / daylight, dice.uniform(.35, 1.15).clamp_max(1));
  const Tensor mode = dice.uniform(0, 1);
  white = torch::where(mode < .3, torch::where(mode < .1, preset, lights[0]), white);
  return torch::where(dice.chance(daylight_balance), daylight, white);
}

/// Where each channel of raw data clips once it is balanced for D65: green at 1, and the others above.
Tensor saturation(const Dice& dice, const Tensor& is_raw) {
  const Tensor levels = torch::cat({dice.uniform(1.4, 2.5), dice.constant(1), dice.uniform(1.1, 1.9)}, 1);
  return torch::where(is_raw, levels, INFINITY);
}

/// 0 in a rectangle of some pictures, as where a colour chart is masked, and 1 elsewhere.
Tensor random_mask(const Dice& dice, std::int64_t side, double chance) {
  const auto band = [&](const Tensor& axis) {
    const Tensor distance = (axis - dice.uniform(-1, 1)).abs();
    return (distance < dice.uniform(.1, .5)).to(torch::kFloat);
  };
  Tensor columns = band(dice.x(side));
  columns *= dice.chance(chance);
  return 1 - columns * band(dice.y(side));
}

}  // namespace

Batch make_batch(const Scenes& scenes, const Recipe& recipe, std::int64_t count) {
  Stage stage = random_stage(scenes, recipe, count);
  const Dice dice{count, stage.layers.device()};
  const Sensor sensor(dice);
  const Developer develop(dice, stage);
  const Tensor layer_brightness = stage.layers.mean(2) + 1e-9;
  const Tensor is_pair = stage.source == kPairs;

  for (Tensor& light : stage.lights) light = sensor.see(light);
  Tensor white = camera_white(dice, sensor, stage.lights, layer_brightness, recipe.daylight_balance);
  // Some balances are off in any direction, or green and magenta casts would be too rare to be believed.
  const Tensor astray = dice.chance(.2 - .12 * (stage.source == kPhotos)) & ~stage.is_raw;
  // A camera's matrix misses its true white by a few percent.
  white = torch::where(stage.is_raw, 1, white) *
          (dice.each(3).normal(0, 1) * (.02 + .01 * stage.is_raw + .16 * astray)).exp();
  // Without pictures that need no correction, a network turns skies grey.
  const Tensor untouched = dice.chance(stage.well_balanced) & ~stage.is_raw;
  const Tensor vivid = torch::where(stage.is_raw, 1, dice.uniform(.85, 1.25));

  Tensor lit = torch::zeros_like(stage.truth);
  Tensor grey = torch::zeros_like(stage.truth);
  for (int i = 0; i < rooms::kGroups; ++i) {
    Tensor gain = torch::where(untouched, 1, power(stage.lights[i] / white, vivid));
    gain /= sensor.brightness(gain);
    lit += transform(sensor.from_scene * (gain * develop.exposure).squeeze(3), stage.layers.select(1, i));
    grey.addcmul_(channel(layer_brightness, i), transform(sensor.to_wide, gain).clamp_min(.02));
  }
  const Tensor noise = dice.uniform(0, 1).pow(3) * .002;
  lit.addcmul_(torch::randn_like(lit), noise);

  const Tensor kept = random_mask(dice, recipe.side, recipe.masks);
  const auto finish = [&](const Tensor& srgb) {
    return transform(kSrgbToWide, develop(srgb)).clamp_min_(0).mul_(kept);
  };
  Batch batch{finish(transform(sensor.to_srgb, torch::minimum(lit, saturation(dice, stage.is_raw)))),
              finish(transform(sensor.look * develop.exposure.squeeze(3), stage.truth)),
              log_chroma(grey) * stage.contrast,
              {},
              stage.is_raw,
              stage.source,
              stage.coverage,
              stage.kind,
              stage.meaning};
  if (scenes.sizes()[kPairs] > 0) {
    batch.light =
        torch::where(is_pair, log_chroma((batch.picture + .002) / (batch.truth + .002)), batch.light);
  }
  if (recipe.presets.empty()) return batch;

  // Cameras and renderers differ in how bright a preset comes out: from keeping luminance to keeping the
  // peak.
  const Tensor dimming = dice.uniform(-.2, 1).clamp(0, .85);
  const Tensor tint = dice.normal(4, 6);
  const Tensor daylight = sensor.see(light_at(dice.constant(kDaylightMired), tint + 4));
  for (const double kelvin : recipe.presets) {
    const double mired = 1e6 / kelvin;
    const Tensor preset =
        sensor.see(light_at(dice.constant(mired), mired > kDaylightMired + 1 ? tint : tint + 4));
    Tensor gain = power(daylight / preset, vivid);
    gain /= sensor.brightness(gain);
    if (mired > kDaylightMired) gain /= power(gain.amax(1, true), dimming * .75);
    batch.renders.push_back(
        srgb_encode(develop(transform(sensor.to_srgb * gain.view({-1, 1, 3}), lit))).mul_(kept));
  }
  return batch;
}

Tensor contact_sheet(const Batch& batch) {
  std::vector<Tensor> tiles;
  tiles.reserve(batch.renders.size() + 3);
  for (const Tensor& render : batch.renders) tiles.push_back(bytes_of_codes(render));
  if (tiles.empty()) tiles.push_back(bytes_of_wide(batch.picture));
  const Tensor light = colour_of(batch.light);
  tiles.push_back(bytes_of_wide(light * (.3 / luminance(light))));
  tiles.push_back(bytes_of_wide(batch.truth));

  Tensor samples = torch::constant_pad_nd(torch::cat(tiles, 3), {0, 8, 0, 4}, 255);
  const std::int64_t columns = std::clamp<std::int64_t>(1400 / samples.size(3), 1, samples.size(0));
  const std::int64_t spare = (columns - samples.size(0) % columns) % columns;
  samples = torch::constant_pad_nd(samples, {0, 0, 0, 0, 0, 0, 0, spare}, 255);
  return samples.unflatten(0, {-1, columns}).permute({2, 0, 3, 1, 4}).flatten(3).flatten(1, 2).unsqueeze(0);
}

}  // namespace evenlight::training
