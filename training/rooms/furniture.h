#pragma once

#include "rooms/palette.h"
#include "rooms/piece.h"

namespace evenlight::training::rooms {

/// Fills a room with random furniture that partly shares a wood and a cloth.
void furnish(Room& room, Random& random, Palette& palette);

/// A standing figure with a bare face and hands, and at times bare arms.
void add_person(const Piece& piece, Random& random, Palette& palette);

}  // namespace evenlight::training::rooms
