#pragma once

#include "rooms/room.h"

namespace evenlight::training::rooms {

/// A furnished room with windows, two groups of lamps and a camera. The seed decides everything.
Room random_room(std::uint32_t seed, const Photos& photos);

}  // namespace evenlight::training::rooms
