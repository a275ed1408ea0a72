#pragma once

#include "io/codecs.h"

namespace evenlight {

/// The page with pixels that a writer can take. Where it has no alpha, the picture lies on white.
Page fitted(const Page& page, const Abilities& abilities, Sample sample);

}  // namespace evenlight
