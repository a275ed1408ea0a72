// A Light as it falls on a scene.
#pragma once

#include "evenlight/light.h"
#include "image/scene.h"

namespace evenlight {

struct LocalLight {
  Vec3 colour;    ///< Linear Rec. 2020 with green at 1.
  double weight;  ///< How well it shows: little in shadows, and not at all where clipped or transparent.
};

/// The light at each pixel of a thumbnail of the scene.
Grid<LocalLight> local_lights(const Light& light, const Scene& scene, const Thumbnail& thumbnail);

/// The weighted geometric mean, in linear Rec. 2020.
Vec3 overall_light(const Grid<LocalLight>& lights);

LightColour describe(const Vec3& wide);

}  // namespace evenlight
