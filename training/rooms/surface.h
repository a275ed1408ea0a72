// What surfaces look like: patterns, photos and folds.
#pragma once

#include <cstddef>

#include "rooms/room.h"

namespace evenlight::training::rooms {

/// The photos repeat in both directions. A gamma of 2 is close enough for a texture.
EVENLIGHT_ANYWHERE Vec texel(const Photos& photos, int photo, float u, float v) {
  const auto last = static_cast<float>(photos.side - 1);
  const auto x = static_cast<std::ptrdiff_t>(fract(u) * last);
  const auto y = static_cast<std::ptrdiff_t>(fract(-v) * last);
  const std::ptrdiff_t plane = std::ptrdiff_t{photos.side} * photos.side;
  const std::uint8_t* p = photos.pixels + 3 * plane * photo + y * photos.side + x;
  const Vec code =
      Vec{static_cast<float>(p[0]), static_cast<float>(p[plane]), static_cast<float>(p[2 * plane])};
  return code * code * (1.F / (255 * 255));
}

/// A value in 0…1 for each unit cell.
EVENLIGHT_ANYWHERE float cell_noise(float u, float v) {
  return unit_interval(
      hash(static_cast<std::uint32_t>(static_cast<int>(floorf(u)) * 7919 + static_cast<int>(floorf(v)))));
}

EVENLIGHT_ANYWHERE float smooth_noise(float u, float v) {
  const float a = fract(u);
  const float b = fract(v);
  return (cell_noise(u, v) * (1 - a) + cell_noise(u + 1, v) * a) * (1 - b) +
         (cell_noise(u, v + 1) * (1 - a) + cell_noise(u + 1, v + 1) * a) * b;
}

EVENLIGHT_ANYWHERE Vec albedo(const Material& m, Vec p, Vec normal, const Photos& photos) {
  float u = (fabsf(normal.x) > .7F ? p.z : p.x) * m.scale;
  const float v = (fabsf(normal.y) > .7F ? p.z : p.y) * m.scale;
  switch (m.pattern) {
    case Pattern::kPlain:
      break;
    case Pattern::kPlanks:
      return m.colour *
             (.6F + .35F * cell_noise(u, v * .12F + floorf(u) * .37F) + .3F * smooth_noise(u * 5, v * .4F));
    case Pattern::kBricks:
      u = u * .4F + floorf(v) * .5F;
      [[fallthrough]];
    case Pattern::kTiles:
      return fract(u) < .05F || fract(v) < .07F ? m.second : m.colour * (.85F + .15F * cell_noise(u, v));
    case Pattern::kChecks:
      return (fract((u + v) * .5F) < .5F) == (fract((u - v) * .5F) < .5F) ? m.colour : m.second;
    case Pattern::kStripes:
      return cell_noise(u, 0) < .6F ? m.colour : m.second;
    case Pattern::kMottle: {
      const float mix = clamped(smooth_noise(u, v) + .6F * smooth_noise(3 * u, 3 * v) - .55F, 0, 1);
      return m.colour * (1 - mix) + m.second * mix;
    }
    case Pattern::kPhoto:
      return m.colour * (texel(photos, m.photo, u, v) + grey(.02F));
  }
  return m.colour;
}

/// Tilts the normal in ripples, which catch the lights on either side as curtains and bedding do.
EVENLIGHT_ANYWHERE Vec folded_normal(const Material& m, Vec p, Vec normal) {
  if (m.folds == 0) return normal;
  const bool flat = fabsf(normal.y) > .7F;
  const float along = (p.x + p.z) * (flat ? 7.F : 16.F);
  const float across = flat ? (p.x - p.z) * 4 : p.y * .5F;
  const Vec sideways = flat ? Vec{.7F, 0, .7F} : Vec{normal.z, 0, -normal.x};
  return unit(normal + sideways * (m.folds * (2 * smooth_noise(along, across) - 1)));
}

}  // namespace evenlight::training::rooms
