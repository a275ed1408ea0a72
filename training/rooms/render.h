// Renders rooms into planes of kGroups × 3 × side × side, in linear sRGB.
#pragma once

#include <cstdint>
#include <vector>

#include "rooms/pixel.h"

namespace evenlight::training::rooms {

void render_on_cpu(const Room& room, const Photos& photos, Quality quality, std::uint32_t seed,
                   float* planes);

/// `photos.pixels` and `planes` are device memory. Room `i` has the seed `first_seed + i`.
void render_on_cuda(const std::vector<Room>& rooms, const Photos& photos, Quality quality,
                    std::uint32_t first_seed, float* planes);

}  // namespace evenlight::training::rooms
