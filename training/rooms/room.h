// A room as plain data, so that it can be built on the host and copied to a device.
#pragma once

#include <cstdint>

#include "rooms/maths.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array cannot be indexed in device code.
namespace evenlight::training::rooms {

/// Every light is white and belongs to a group that is rendered apart: daylight or flash, lamps, others.
constexpr int kGroups = 3;
constexpr int kDaylight = 0;
constexpr int kNoGroup = -1;

constexpr int kMaxSolids = 96;  // of each kind; a multiple of kLanes
constexpr int kLanes = 16;
constexpr int kMaxLamps = 6;  // in a group
constexpr int kMaxWindows = 2;
constexpr int kWalls = 4;

enum class Pattern : std::uint8_t { kPlain, kPlanks, kTiles, kBricks, kChecks, kStripes, kMottle, kPhoto };

struct Material {
  Vec colour;
  Pattern pattern = Pattern::kPlain;
  float scale = 1;  ///< Repeats per metre.
  float gloss = 0;  ///< The share of light that is mirrored.
  Vec second{};     ///< The colour of joints, checks, stripes and veins.
  int photo = 0;
  float folds = 0;  ///< How far the surface ripples, like cloth.
  int group = kNoGroup;
  float glow = 0;  ///< What the camera sees of a lamp in `group`; the lighting is the Lamp's job.
};

/// Unit shapes, each stretched, turned and moved. One array a field, so that rays test many at once.
struct Solids {
  int count = 0;
  float x[kMaxSolids]{}, y[kMaxSolids]{}, z[kMaxSolids]{};
  float per_x[kMaxSolids]{}, per_y[kMaxSolids]{}, per_z[kMaxSolids]{};  ///< 1 / half size
  float cos[kMaxSolids]{}, sin[kMaxSolids]{};
  float bulge[kMaxSolids]{};   ///< Round solids only: 0 is a cylinder, 1 an ellipsoid.
  float shadow[kMaxSolids]{};  ///< 1 if it casts one; lamp shades do not.
  Material material[kMaxSolids];
};

struct Lamp {
  Vec at;
  float power = 1;      ///< A white surface that faces it at 1 m has a radiance of power / π.
  float radius = .05F;  ///< Softens shadows.
  float cone = 0;   ///< Cosine of the beam's half angle: above 0 down, below 0 up and down, 0 for no beam.
  float spill = 0;  ///< The share of light outside the beam.
};

struct Window {
  Vec centre, along, normal;
  float half_width = 0, half_height = 0;
};

struct Camera {
  Vec eye, forward, right, up;  ///< `right` and `up` reach the picture's edges.
};

struct Room {
  Vec size;
  Material walls[kWalls];  ///< At z = 0, x = 0, x = size.x and z = size.z.
  Material floor, ceiling;
  Solids boxes, rounds;
  Lamp lamps[kGroups][kMaxLamps];
  int lamp_count[kGroups]{};
  Window windows[kMaxWindows];
  int window_count = 0;
  Vec sun;  ///< Towards it, through the first window.
  float sun_power = 0;
  int view = 0;  ///< The photo seen through the windows.
  float view_power = 1, panes = 1, curtain = 0;
  Camera camera;
};

/// Square sRGB pictures, as count × 3 × side × side. The first `views` were taken outdoors.
struct Photos {
  const std::uint8_t* pixels = nullptr;
  int count = 0, views = 0, side = 0;
};

}  // namespace evenlight::training::rooms
// NOLINTEND(modernize-avoid-c-arrays)
