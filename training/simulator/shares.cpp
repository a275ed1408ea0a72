#include "simulator/shares.h"

namespace evenlight::training {
namespace {

/// A place between two columns, from -1 to 1: most likely one where the picture has an upright edge.
float upright_edge(Dice& dice, const Plane& shade) {
  const auto gaps = static_cast<int>(shade.rows()) - 1;
  int best = 0;
  float strongest = -1;
  for (int i = 0; i < gaps / 6 + 1; ++i) {
    const int x = dice.below(gaps);
    const float strength = (shade.row(x + 1) - shade.row(x)).abs().min(.4F).sum();
    if (strength > strongest) std::tie(best, strongest) = std::pair(x, strength);
  }
  return 2 * (best + .5F) / gaps - 1;
}

/// 1 within an opening whose sides follow the picture's edges. It may reach the picture's side.
Plane doorway(Dice& dice, const Plane& shade, const Plane& x, const Plane& y) {
  const float first = upright_edge(dice, shade);
  float second = dice.chance(.3F) ? std::copysign(2.F, first) : upright_edge(dice, shade);
  // Both searches often find the same edge.
  if (std::abs(second - first) < .15F) second = first + std::copysign(dice(.2F, .7F), second - first);
  const float top = dice(-1.3F, -.2F);
  const float bottom = dice(.1F, 1.4F);
  const float sharpness = dice.scale(15, 200);
  // Its light spills over the floor, so the lower edge is soft.
  return (((x - std::min(first, second)).min(std::max(first, second) - x).min(y - top) * sharpness)
              .min((bottom - y) * dice(4, 20)))
      .logistic();
}

Plane random_drift(Dice& dice, const Plane& shade, const Plane& x, const Plane& y) {
  const auto some = [&](float chance, float spread) {
    return dice.chance(chance) ? dice.normal(0, spread) : 0;
  };
  const auto side = static_cast<int>(shade.rows());
  Plane logits = x * some(.8F, 1.3F);
  logits += y * some(.7F, 1);
  if (const float size = some(.5F, 1); size != 0)
    logits += stretched(Plane::NullaryExpr(4, 4, [&] { return dice.normal(0, size); }), side);
  if (const float falloff = some(.5F, 1.2F); falloff != 0) {
    const float lamp_x = dice(-1, 1);
    const float lamp_y = dice(-1, 1);
    logits -= ((x - lamp_x).square() + (y - lamp_y).square() + dice(.02F, .3F)).log() * std::abs(falloff);
  }
  if (const float size = some(.5F, .9F); size != 0) logits += blurred(shade, 8) * size;
  logits += shade * some(.2F, .5F);
  return logits;
}

}  // namespace

std::vector<Plane> invented_shares(Dice& dice, const Rgb& scene, int count) {
  const auto side = static_cast<int>(scene[0].rows());
  const Plane x = across(side);
  const Plane y = down(side);
  const Plane shade = (luminance(scene).max(0) + .01F).log();
  std::vector<Plane> shares(count);
  for (Plane& logits : shares) logits = random_drift(dice, shade, x, y);

  if (dice.chance(.15F)) {  // a flash reaches a figure in front, and little behind it
    const float middle = dice.normal(0, .3F);
    const float width = dice(.3F, .9F);
    shares[0] +=
        ((1 - ((x - middle) / width).square() - ((y - .7F) / 1.4F).square()) * 5).logistic() * dice(2, 5);
  }
  if (dice.chance(.4F)) {  // the brightest things, such as windows, have the second light to themselves
    const float threshold = dice(-1, .3F);
    shares[1] += ((shade - threshold) * 5).logistic() * dice(2, 6);
  }
  for (Plane& logits : shares) logits += dice.normal(0, .6F) - logits.mean();
  if (dice.chance(.25F)) {  // a room beyond has the last light, and this room little of it
    const Plane door = doorway(dice, shade, x, y);
    shares.back() = shares.back() * .4F + (door - .5F) * dice(4, 9);
  }

  Plane total = Plane::Zero(side, side);
  for (Plane& share : shares) total += share = share.min(30).exp();
  for (Plane& share : shares) share /= total;
  return shares;
}

Plane lamp_pools(Dice& dice, const Rgb& scene) {
  constexpr int kPlaces = 16;
  const auto side = static_cast<int>(scene[0].rows());
  const Plane brightness = shrunk(luminance(scene), kPlaces);
  const Plane x = across(side);
  const Plane y = down(side);
  Plane pools = Plane::Zero(side, side);
  for (int lamp = dice.below(3); lamp >= 0; --lamp) {
    int best = dice.below(kPlaces * kPlaces);
    for (int i = dice.below(12); i > 0; --i) {
      const int place = dice.below(kPlaces * kPlaces * 3 / 4);  // lamps are seldom on the floor
      if (brightness(place) > brightness(best)) best = place;
    }
    const int row = best / kPlaces;
    const float lamp_x = 2 * (best % kPlaces + dice()) / kPlaces - 1;
    const float lamp_y = 2 * (row + dice()) / kPlaces - 1;
    const float width = dice.scale(.08F, .5F);
    const float height = width * dice.scale(.5F, 1.5F);
    // A lamp in front of a wall lights it by the inverse cube of the distance.
    pools += (1 + ((x - lamp_x) / width).square() + ((y - lamp_y) / height).square()).rsqrt().cube() *
             dice.scale(.5F, 5);
  }
  return pools;
}

Plane spotlight(int side, float x, float y, float darkness) {
  const Plane outside = (((across(side) - x).square() + (down(side) - y).square() - .4F) * 8).logistic();
  return (outside * (-4.5F * darkness)).exp();
}

}  // namespace evenlight::training
