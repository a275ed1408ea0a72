// Phones leave their lens's fall-off, which differs between colours, in a DNG as maps of gains.
#pragma once

#include <functional>

#include "core/bytes.h"
#include "evenlight/image.h"

namespace evenlight {

/// Applies the GainMap opcodes of a DNG's second opcode list to demosaiced floats. `colour_at` gives
/// the channel of the mosaic at a row and column, and is empty if there was no mosaic.
void undo_shading(ByteSpan opcodes, const std::function<int(int, int)>& colour_at, const Image& image);

}  // namespace evenlight
