#pragma once

#include "rooms/palette.h"

namespace evenlight::training::rooms {

/// Turns an empty room into a close-up of things on a table, as food and products are shot: no wall or window
/// helps, and each light comes from one side.
void set_still_life(Room& room, Random& random, Palette& palette);

}  // namespace evenlight::training::rooms
