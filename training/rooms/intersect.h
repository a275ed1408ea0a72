// Where rays meet a room. With about a hundred solids, testing all of them in vector registers needs no tree,
// and the same loops run on a GPU.
#pragma once

#include <cstring>

#include "rooms/room.h"

namespace evenlight::training::rooms {

constexpr float kFar = 1e6F;

struct Ray {
  Vec from, to;
};

struct Hit {
  float distance = kFar;
  Vec normal;
  const Material* material = nullptr;
  bool is_shell = true;  ///< A wall, the floor or the ceiling.
};

/// The ray in the frame where solid `i` spans -1…1.
EVENLIGHT_ANYWHERE Ray local_ray(const Solids& s, int i, const Ray& ray) {
  const Turn turn{s.cos[i], s.sin[i]};
  const Vec scale{s.per_x[i], s.per_y[i], s.per_z[i]};
  return {turn.undo(ray.from - Vec{s.x[i], s.y[i], s.z[i]}) * scale, turn.undo(ray.to) * scale};
}

/// The stretch of a ray that lies inside something.
struct Span {
  float enter, leave;
};
EVENLIGHT_ANYWHERE Span operator&(Span a, Span b) {
  return {greater(a.enter, b.enter), lesser(a.leave, b.leave)};
}
EVENLIGHT_ANYWHERE Span slab(float from, float to) {
  const float inverse = 1 / to;
  return {-from * inverse - fabsf(inverse), -from * inverse + fabsf(inverse)};
}

template <bool kRound>
EVENLIGHT_ANYWHERE float distance_to(const Solids& solids, int i, const Ray& world) {
  const Ray ray = local_ray(solids, i, world);
  Span span = slab(ray.from.y, ray.to.y);
  if constexpr (kRound) {
    const Vec form{1, solids.bulge[i], 1};
    const float a = dot(ray.to * form, ray.to);
    const float b = dot(ray.from * form, ray.to);
    const float root = sqrtf(greater(b * b - a * (dot(ray.from * form, ray.from) - 1), 0));
    const float inverse = 1 / a;
    span = span & Span{(-b - root) * inverse, (-b + root) * inverse};
  } else {
    span = span & slab(ray.from.x, ray.to.x) & slab(ray.from.z, ray.to.z);
  }
  const float ahead = span.enter > 0 ? span.enter : kFar;
  return span.enter < span.leave ? ahead : kFar;
}

/// Whole vectors, so that the loops have no scalar tail. The spare solids have no size and are never hit.
EVENLIGHT_ANYWHERE int padded_count(const Solids& solids) {
  return (solids.count + kLanes - 1) / kLanes * kLanes;
}

template <bool kRound>
EVENLIGHT_ANYWHERE void meet(const Solids& solids, const Ray& ray, Hit& hit) {
  // Positive floats sort as integers do, so the index can ride in the low bits of one minimum.
  constexpr int kIndexBits = 127;
  static_assert(kMaxSolids <= kIndexBits + 1);
  int nearest = INT32_MAX;
  const int count = padded_count(solids);
  if (count == 0) return;
  for (int i = 0; i < count; ++i) {
    const float distance = distance_to<kRound>(solids, i, ray);
    int key = 0;
    memcpy(&key, &distance, sizeof key);
    key = (key & ~kIndexBits) | i;
    nearest = key < nearest ? key : nearest;
  }
  const int i = nearest & kIndexBits;
  const float distance = distance_to<kRound>(solids, i, ray);
  if (distance >= hit.distance) return;

  const Ray local = local_ray(solids, i, ray);
  const Vec p = local.from + local.to * distance;
  const Vec size{fabsf(p.x), fabsf(p.y), fabsf(p.z)};
  Vec normal{0, p.y, 0};
  if constexpr (kRound) {
    if (size.y < .999F) normal = {p.x, p.y * solids.bulge[i], p.z};
  } else if (size.y < largest(size)) {
    normal = size.x > size.z ? Vec{p.x, 0, 0} : Vec{0, 0, p.z};
  }
  normal = normal * Vec{solids.per_x[i], solids.per_y[i], solids.per_z[i]};
  hit = {distance, Turn{solids.cos[i], solids.sin[i]}(normal), &solids.material[i], false};
}

/// The ray must start inside the room.
EVENLIGHT_ANYWHERE Hit first_hit(const Room& room, const Ray& ray) {
  const Vec to = ray.to;
  const Vec ahead{to.x > 0 ? room.size.x - ray.from.x : ray.from.x,
                  to.y > 0 ? room.size.y - ray.from.y : ray.from.y,
                  to.z > 0 ? room.size.z - ray.from.z : ray.from.z};
  const Vec exits = ahead / (Vec{fabsf(to.x), fabsf(to.y), fabsf(to.z)} + grey(1e-12F));
  Hit hit{exits.y, {0, -to.y, 0}, to.y > 0 ? &room.ceiling : &room.floor};
  if (exits.x < hit.distance) hit = {exits.x, {-to.x, 0, 0}, &room.walls[to.x > 0 ? 2 : 1]};
  if (exits.z < hit.distance) hit = {exits.z, {0, 0, -to.z}, &room.walls[to.z > 0 ? 3 : 0]};
  meet<false>(room.boxes, ray, hit);
  meet<true>(room.rounds, ray, hit);
  hit.normal = unit(hit.normal);
  return hit;
}

template <bool kRound>
EVENLIGHT_ANYWHERE bool blocks(const Solids& solids, const Ray& ray, float distance) {
  int blockers = 0;
  const int count = padded_count(solids);
  for (int i = 0; i < count; ++i) {
    blockers += distance_to<kRound>(solids, i, ray) < distance * solids.shadow[i] ? 1 : 0;
  }
  return blockers > 0;
}

EVENLIGHT_ANYWHERE bool is_clear(const Room& room, const Ray& ray, float distance) {
  return !blocks<false>(room.boxes, ray, distance) && !blocks<true>(room.rounds, ray, distance);
}

}  // namespace evenlight::training::rooms
