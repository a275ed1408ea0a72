// Highlight recovery for raw data, done once the light is out, when white has equal channels.
//
// A clipped channel was at least as bright as recorded. It is raised to what the others suggest for a
// white surface, so it borrows their detail. With two or three clipped, the pixel becomes neutral.
#pragma once

#include "light/apply.h"

namespace evenlight {

void correct_and_recover(const ImageView& raw, const SpanWork& correct, Span& span);

}  // namespace evenlight
