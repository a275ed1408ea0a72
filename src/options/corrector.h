#pragma once

#include "evenlight/corrector.h"
#include "image/scene.h"

namespace evenlight {

/// As Corrector::estimate, for a caller that has the scene of the photo's overview.
Light estimate(const Corrector& corrector, const Photo& photo, const Scene& scene);

}  // namespace evenlight
