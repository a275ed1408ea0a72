// The path tracer. One path gathers the light of every group, each into its own sum.
#pragma once

#include "rooms/intersect.h"
#include "rooms/surface.h"

namespace evenlight::training::rooms {

struct Radiance {
  Vec group[kGroups];  // NOLINT(modernize-avoid-c-arrays): device code
};

/// Light that comes straight from its source has sharp shadows. The rest is noisier, and can be blurred more.
struct Light {
  Radiance direct, bounced;
};

/// What the camera sees first. It is free of noise, so it can guide the denoiser.
struct Guide {
  Vec albedo, normal;
  float depth = 0;
  bool emits = false;  ///< A lamp or a window.
};

/// Where `p` lies on a window, from -1 to 1 along x and y.
EVENLIGHT_ANYWHERE bool is_on(const Window& window, Vec p, Vec& place) {
  place = {dot(p - window.centre, window.along) / window.half_width,
           (p.y - window.centre.y) / window.half_height, dot(p - window.centre, window.normal)};
  return fabsf(place.z) < .01F && fabsf(place.x) < 1 && fabsf(place.y) < 1;
}

/// The group of the lamp or window at `p`, if there is one, and its look.
EVENLIGHT_ANYWHERE int emitter_at(const Room& room, const Photos& photos, const Hit& hit, Vec p, Vec& look) {
  look = grey(hit.material->glow);
  if (!hit.is_shell) return hit.material->group;
  for (int i = 0; i < room.window_count; ++i) {
    Vec place;
    if (!is_on(room.windows[i], p, place)) continue;
    const bool frame = fract((place.x + 1) / 2 * room.panes + .04F) < .08F || fabsf(place.y) > .94F;
    const Vec view = texel(photos, room.view, place.x / 2 + .5F, place.y / 2 + .5F) * (1 - room.curtain) +
                     grey(room.curtain * (.3F + .25F * smooth_noise(place.x * 12, 0)));
    look = frame ? grey(.06F) : view * room.view_power;
    return kDaylight;
  }
  return kNoGroup;
}

/// One sample of the radiance that the sky and the sun give a white surface.
EVENLIGHT_ANYWHERE float daylight_at(const Room& room, Vec p, Vec normal, Random& random) {
  if (room.window_count == 0) return 0;
  float light = 0;
  const Window& window = room.windows[random.below(room.window_count)];
  const Vec across = window.along * (window.half_width * random(-1, 1));
  const Vec way = window.centre + across + Vec{0, window.half_height * random(-1, 1), 0} - p;
  const Vec to = unit(way);
  const float area = 4 * window.half_width * window.half_height;
  const float sky = to.y > 0 ? 1.4F : .6F;  // brighter than the ground
  const float facing = greater(dot(to, normal), 0) * greater(-dot(to, window.normal), 0);
  if (facing > 0 && is_clear(room, {p, to}, dot(way, to))) {
    light = sky * facing * area * static_cast<float>(room.window_count) / (kPi * dot(way, way) + area * .3F);
  }
  if (room.sun_power > 0 && dot(room.sun, normal) > 0) {
    const Window& first = room.windows[0];
    const float reach = dot(first.centre - p, first.normal) / dot(room.sun, first.normal);
    Vec place;
    if (is_on(first, p + room.sun * reach, place) && is_clear(room, {p, room.sun}, reach)) {
      light += room.sun_power * dot(room.sun, normal) / kPi;
    }
  }
  return light;
}

/// The same for a group of lamps. One is sampled, in proportion to what it would give without shadows.
EVENLIGHT_ANYWHERE float lamplight_at(const Room& room, int group, Vec p, Vec normal, Random& random) {
  if (room.lamp_count[group] == 0) return 0;
  const Vec offset = random.direction();
  float total = 0;
  Vec chosen;
  for (int i = 0; i < room.lamp_count[group]; ++i) {
    const Lamp& lamp = room.lamps[group][i];
    const Vec way = lamp.at + offset * lamp.radius - p;
    const Vec to = unit(way);
    const float beam = lamp.cone == 0 ? 1 : ((lamp.cone > 0 ? to.y : fabsf(to.y)) - fabsf(lamp.cone)) * 6;
    const float light = lamp.power * greater(dot(to, normal), 0) * clamped(beam, lamp.spill, 1) /
                        (kPi * greater(dot(way, way), .06F));
    total += light;
    if (random() * total < light) chosen = way;
  }
  return total > 0 && is_clear(room, {p, unit(chosen)}, sqrtf(dot(chosen, chosen))) ? total : 0;
}

/// Adds one path's light to `light`, and what it met first to `guide`.
EVENLIGHT_ANYWHERE void trace(const Room& room, const Photos& photos, Ray ray, Random& random, Light& light,
                              Guide& guide) {
  constexpr int kMaxBounces = 32;
  Vec carried = grey(1);
  bool mirrored_only = true;  // after a matt bounce, sampling the lights has counted them already
  for (int bounce = 0; bounce < kMaxBounces; ++bounce) {
    const Hit hit = first_hit(room, ray);
    if (hit.distance <= 0) return;  // rounding left the ray outside
    Radiance& radiance = bounce == 0 ? light.direct : light.bounced;
    const Vec p = ray.from + ray.to * hit.distance;
    const Material& material = *hit.material;
    const Vec colour = albedo(material, p, hit.normal, photos);
    const Vec normal = folded_normal(material, p, hit.normal);
    Vec look;
    const int emitter = emitter_at(room, photos, hit, p, look);
    if (bounce == 0) {
      guide.albedo += colour + grey(material.gloss);
      guide.normal += normal;
      guide.depth += hit.distance;
      guide.emits = guide.emits || emitter != kNoGroup;
    }
    if (emitter != kNoGroup) {
      if (mirrored_only) radiance.group[emitter] += carried * look;
      return;
    }

    ray.from = p + hit.normal * 1e-3F;
    const float grazing = 1 + dot(ray.to, hit.normal);
    if (random.chance(material.gloss * (.5F + 3 * grazing * grazing * grazing))) {
      ray.to = unit(ray.to - normal * (2 * dot(ray.to, normal)) + random.direction() * .1F);
    } else {
      mirrored_only = false;
      carried = carried * colour;
      radiance.group[kDaylight] += carried * daylight_at(room, ray.from, normal, random);
      for (int group = 0; group < kGroups; ++group) {
        radiance.group[group] += carried * lamplight_at(room, group, ray.from, normal, random);
      }
      // Russian roulette: ends dim paths early and loses no energy on average.
      const float survival = bounce == 0 ? 1 : lesser(largest(carried), .7F);
      if (!random.chance(survival)) return;
      carried = carried * (1 / survival);
      ray.to = unit(normal + random.direction() * .999F);
    }
    if (dot(ray.to, hit.normal) <= 0) return;
  }
}

}  // namespace evenlight::training::rooms
