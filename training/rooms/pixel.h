// The steps that make one pixel of a room. The CPU loops over them and CUDA launches them.
#pragma once

#include "rooms/trace.h"

namespace evenlight::training::rooms {

struct Quality {
  int side = 64;
  int paths = 32;  ///< For each pixel.
};

/// The passes of the denoiser; each reaches twice as far as the last.
constexpr int kDenoisePasses = 4;

EVENLIGHT_ANYWHERE void add_scaled(Radiance& sum, const Radiance& part, Vec scale) {
  for (int g = 0; g < kGroups; ++g) sum.group[g] += part.group[g] * scale;
}

/// The light is stored without the albedo, so that denoising leaves textures sharp.
EVENLIGHT_ANYWHERE void shade_pixel(const Room& room, const Photos& photos, Quality quality,
                                    std::uint32_t seed, int pixel, Light& light, Guide& guide) {
  Random random(hash(seed) + static_cast<std::uint32_t>(pixel));
  const Camera& camera = room.camera;
  const int row = pixel / quality.side;
  const auto side = static_cast<float>(quality.side);
  Light sum;
  Guide first;
  for (int i = 0; i < quality.paths; ++i) {
    // The R2 sequence spreads a few paths over the pixel more evenly than chance does.
    const auto n = static_cast<float>(i);
    const float u = 2 * (static_cast<float>(pixel % quality.side) + fract(.5F + n * .754878F)) / side - 1;
    const float v = 1 - 2 * (static_cast<float>(row) + fract(.5F + n * .56984F)) / side;
    trace(room, photos, {camera.eye, unit(camera.forward + camera.right * u + camera.up * v)}, random, sum,
          first);
  }
  const float share = 1 / static_cast<float>(quality.paths);
  guide = {first.albedo * share + grey(.01F), first.normal * share, logf(first.depth * share + .1F),
           first.emits};
  light = {};
  add_scaled(light.direct, sum.direct, grey(share) / guide.albedo);
  add_scaled(light.bounced, sum.bounced, grey(share) / guide.albedo);
}

/// One à-trous pass that averages along a surface. All groups share the weights, so their ratio stays smooth.
EVENLIGHT_ANYWHERE Light denoise_pixel(const Light* light, const Guide* guides, int side, int pass,
                                       int pixel) {
  const int step = 1 << pass;
  const Guide& own = guides[pixel];
  if (own.emits) return light[pixel];
  // The blur is a fixed share of the picture, whatever its size.
  const float stride = static_cast<float>(step * step) / static_cast<float>(side * side);
  const float direct_falloff = .5F * expf(-3000 * stride);
  const float bounced_falloff = .5F * expf(-100 * stride);
  Light sum;
  float direct_total = 0;
  float bounced_total = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const int x = pixel % side + dx * step;
      const int y = pixel / side + dy * step;
      if (x < 0 || y < 0 || x >= side || y >= side || guides[y * side + x].emits) continue;
      const Guide& other = guides[y * side + x];
      const Vec turned = other.normal - own.normal;
      const Vec tinted = (other.albedo - own.albedo) / (other.albedo + own.albedo);
      const float deeper = other.depth - own.depth;
      const float alike = expf(-10 * dot(turned, turned) - dot(tinted, tinted) - 150 * deeper * deeper);
      const float direct = alike * (dx == 0 ? 1 : direct_falloff) * (dy == 0 ? 1 : direct_falloff);
      const float bounced = alike * (dx == 0 ? 1 : bounced_falloff) * (dy == 0 ? 1 : bounced_falloff);
      add_scaled(sum.direct, light[y * side + x].direct, grey(direct));
      add_scaled(sum.bounced, light[y * side + x].bounced, grey(bounced));
      direct_total += direct;
      bounced_total += bounced;
    }
  }
  Light mean;
  add_scaled(mean.direct, sum.direct, grey(1 / direct_total));
  add_scaled(mean.bounced, sum.bounced, grey(1 / bounced_total));
  return mean;
}

/// Writes the pixel into planes of kGroups × 3 × side × side.
EVENLIGHT_ANYWHERE void store_pixel(const Light& light, const Guide& guide, int side, int pixel,
                                    float* planes) {
  const std::ptrdiff_t plane = std::ptrdiff_t{side} * side;
  for (std::ptrdiff_t g = 0; g < kGroups; ++g) {
    const Vec colour = (light.direct.group[g] + light.bounced.group[g]) * guide.albedo;
    float* out = planes + 3 * g * plane + pixel;
    out[0] = colour.x;
    out[plane] = colour.y;
    out[2 * plane] = colour.z;
  }
}

}  // namespace evenlight::training::rooms
