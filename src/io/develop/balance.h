#pragma once

#include "io/develop/mosaic.h"

namespace evenlight {

/// The gains that give a Bayer mosaic's edges the same contrast in each channel, as demosaicing assumes. The
/// camera's white balance would come close, but may be missing or wrong.
std::array<float, 3> balance_of(const Mosaic& mosaic);

}  // namespace evenlight
