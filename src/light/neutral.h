#pragma once

#include "evenlight/controls.h"
#include "image/scene.h"

namespace evenlight {

/// Makes the patch around each spot grey, and with it the places that have much the same light.
Light with_neutral_spots(const Light& light, const Scene& scene, const std::vector<Spot>& spots);

}  // namespace evenlight
