// Where one picture lies in another.
#pragma once

#include <optional>

#include "match/features.h"

namespace evenlight {

/// Takes (x, y, 1) in one picture to the same in the other; x and y run from 0 to 1. Nothing if too few
/// corners agree on one.
std::optional<Mat3> align(const Features& from, const Features& to);

}  // namespace evenlight
