// The control `neutral`.
#pragma once

#include "light/guide.h"

namespace evenlight {

/// What must be added to the light's gains to make the spot grey. Throws if it is outside, black or blown.
Gains missing_at(const Guide& guide, const Spot& spot);

/// Takes the cast that is left at the spot out of its surface, and out of nearby things in its light.
void make_neutral(Guide& guide, const Spot& spot);

}  // namespace evenlight
