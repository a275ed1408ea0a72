#include "samples/lights.h"

#include <numbers>

#include "colour/temperature.h"

namespace evenlight::training {
namespace {

constexpr int kFirstMired = 50;
constexpr int kLastMired = 600;

/// For each mired, the library's black body and its change with one step of tint.
Tensor light_table() {
  constexpr double kTint = 10;
  std::vector<float> values;
  for (int mired = kFirstMired; mired <= kLastMired; ++mired) {
    const Vec3 body = light_of({1e6 / mired, 0});
    for (const Vec3& part : {body, (light_of({1e6 / mired, kTint}) - body) / kTint}) {
      values.insert(values.end(), part.begin(), part.end());
    }
  }
  return torch::tensor(values).view({-1, 2, 3, 1, 1});
}

}  // namespace

Tensor light_at(const Tensor& mired, const Tensor& tint) {
  static const Tensor table = light_table();
  const Tensor row = (mired.flatten().round().clamp(kFirstMired, kLastMired) - kFirstMired).to(torch::kLong);
  const Tensor found = table.to(mired.device(), torch::kFloat, /*non_blocking=*/true).index_select(0, row);
  return (found.select(1, 0) + found.select(1, 1) * tint).clamp_min(.06);
}

Lights day_lamp_and_other(const Dice& dice, double blue_sky) {
  // Lamps run from 4250 K down to a candle's 1900 K, and are as green as measured ones.
  const Tensor sun = dice.normal(172, 18);
  const Tensor sky = dice.uniform(85, 215);
  const Tensor day = torch::where(dice.chance(blue_sky), sky, sun);
  const Tensor dimming = dice.uniform(0, 136);
  Tensor lamp = dimming * dice.chance(.12);
  lamp += dice.uniform(235, 390);
  const Tensor tube = dice.uniform(130, 400);
  const Tensor other = light_at(tube, dice.normal(9, 24));
  const Tensor coloured = dice.each(3).normal(0, .35).exp();
  return {light_at(day, dice.normal(9, 9)), light_at(lamp, dice.normal(8, 15)),
          torch::where(dice.chance(.12), coloured, other)};
}

Lights main_light_first(const Dice& dice, const Tensor& first_is_day) {
  const auto [day, lamp, other] = day_lamp_and_other(dice, .25);
  const Tensor window = day_lamp_and_other(dice)[0];
  return {torch::where(first_is_day, day, torch::where(dice.chance(.3), other, lamp)),
          torch::where(dice.chance(.2), other.roll(1, 0), torch::where(first_is_day, lamp, window)),
          other.roll(2, 0)};
}

Tensor stage_colour(const Dice& dice) {
  const Tensor primaries = torch::arange(3, dice.device).view({1, 3, 1, 1}) * (2 * std::numbers::pi / 3);
  const Tensor closeness = (dice.uniform(2, 6.1) - primaries).cos();
  return ((closeness - closeness.amax(1, true)) * dice.uniform(1.6, 3.5)).exp() * 2;
}

Tensor spotlight(const Dice& dice, std::int64_t side, const Tensor& darkness) {
  const Tensor across = (dice.x(side) - dice.uniform(-.5, .5)).square();
  const Tensor outside = ((across + (dice.y(side) - dice.uniform(-.5, .5)).square() - .4) * 8).sigmoid();
  return (-4.5 * darkness * outside).exp();
}

Tensor invented_shares(const Dice& dice, const Tensor& scene, const Tensor& mixed) {
  const Dice each = dice.each(rooms::kGroups);
  const auto some = [&](double chance, double spread) {
    const Tensor present = each.chance(chance);
    return present * each.normal(0, spread);
  };
  const std::int64_t side = scene.size(2);
  const Tensor x = dice.x(side);
  const Tensor y = dice.y(side);
  const auto from_somewhere = [&](const Tensor& axis) { return (axis - each.uniform(-1, 1)).abs(); };

  Tensor logits = stretch(torch::randn({dice.count, rooms::kGroups, 4, 4}, dice.device), {side, side});
  logits *= some(.5, 1);
  logits += some(.8, 1.3) * x;
  logits += some(.7, 1) * y;

  Tensor from_lamp = from_somewhere(x).square();
  from_lamp += each.uniform(.02, .3);
  from_lamp = from_lamp + from_somewhere(y).square();
  logits.addcmul_(from_lamp.log_(), -some(.5, 1.2).abs());

  const Tensor across = from_somewhere(x);
  const Tensor down = from_somewhere(y);
  const Tensor inside = each.uniform(.15, .8) - across;
  const Tensor door =
      torch::minimum(inside, each.uniform(.4, 1.5) - down).mul_(each.uniform(5, 40)).sigmoid_();
  logits.addcmul_(door, some(.12, 3));

  // A flash reaches a figure in front, and little behind it.
  const Tensor sideways = (x - dice.normal(0, .3)) / dice.uniform(.3, .9);
  const Tensor figure = ((1 - sideways.square() - ((y - .7) / 1.4).square()) * 5).sigmoid_();
  const Tensor flashed = dice.chance(.15);
  channel(logits, 0).addcmul_(figure, flashed * dice.uniform(2, 5));

  const Tensor shade = (luminance(scene) + .01).log();
  logits.addcmul_(stretch(resample(shade, 8), {side, side}), some(.5, .9));
  logits.addcmul_(shade, some(.2, .5));

  // The brightest things, such as windows, often have the second light to themselves.
  const Tensor highlights = ((shade - dice.uniform(-1, .3)) * 5).sigmoid_();
  const Tensor present = dice.chance(.4);
  channel(logits, 1).addcmul_(highlights, present * dice.uniform(2, 6));

  const Tensor absent = torch::cat({torch::zeros_like(mixed), ~mixed, ~mixed | dice.chance(.7)}, 1);
  return (logits + (each.normal(0, .6) - picture_mean(logits) - 30 * absent)).softmax(1);
}

}  // namespace evenlight::training
