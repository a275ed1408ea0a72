// Places lamps, the camera, and the parts of one piece of furniture in its own frame, where +z is its front.
#pragma once

#include "rooms/room.h"

namespace evenlight::training::rooms {

inline void add_lamp(Room& room, int group, const Lamp& lamp) {
  if (room.lamp_count[group] < kMaxLamps) room.lamps[group][room.lamp_count[group]++] = lamp;
}

inline Material glowing(int group, float glow) { return {.colour = grey(.8F), .group = group, .glow = glow}; }

/// `reach` is the tangent of half the view's width. Pictures are squeezed to a square, as thumbnails are,
/// from a height of `aspect` times that width.
inline Camera camera_at(Vec eye, Vec target, float reach, float aspect) {
  const Vec forward = unit(target - eye);
  const Vec right = unit(cross(forward, {0, 1, 0}));
  return {eye, forward, right * reach, cross(right, forward) * (reach * aspect)};
}

class Piece {
 public:
  Piece(Room& room, Vec origin, Turn turn = {}) : room_(&room), origin_(origin), turn_(turn) {}

  /// With its back to a wall, `where` from 0 to 1 along it.
  static Piece against_wall(Room& room, int wall, float where) {
    const Vec size = room.size;
    if (wall == 0) return {room, {size.x * where, 0, 0}};
    if (wall == 1) return {room, {0, 0, size.z * where}, {0, 1}};
    if (wall == 2) return {room, {size.x, 0, size.z * where}, {0, -1}};
    return {room, {size.x * where, 0, size.z}, {-1, 0}};
  }

  [[nodiscard]] Vec at(Vec p) const { return origin_ + turn_(p); }
  [[nodiscard]] Vec towards(Vec direction) const { return turn_(direction); }

  void box(Vec centre, Vec half, const Material& material) const {
    add(room_->boxes, centre, half, material, 0);
  }

  /// `bulge` runs from a cylinder at 0, through a barrel, to an ellipsoid at 1.
  void round(Vec centre, Vec half, const Material& material, float bulge = 1) const {
    add(room_->rounds, centre, half, material, bulge);
  }

 private:
  // A full room takes no more parts.
  void add(Solids& solids, Vec centre, Vec half, const Material& material, float bulge) const {
    if (solids.count == kMaxSolids) return;
    const int i = solids.count++;
    const Vec p = at(centre);
    solids.x[i] = p.x;
    solids.y[i] = p.y;
    solids.z[i] = p.z;
    solids.per_x[i] = 1 / half.x;
    solids.per_y[i] = 1 / half.y;
    solids.per_z[i] = 1 / half.z;
    solids.cos[i] = turn_.cos;
    solids.sin[i] = turn_.sin;
    solids.bulge[i] = bulge;
    solids.shadow[i] = material.group == kNoGroup ? 1 : 0;
    solids.material[i] = material;
  }

  Room* room_;
  Vec origin_;
  Turn turn_;
};

}  // namespace evenlight::training::rooms
