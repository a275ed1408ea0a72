#pragma once

#include "rooms/palette.h"

namespace evenlight::training::rooms {

/// Fills a room with random furniture that partly shares a wood and a cloth.
void furnish(Room& room, Random& random, Palette& palette);

}  // namespace evenlight::training::rooms
