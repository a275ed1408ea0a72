// The control `protect`.
#pragma once

#include "light/apply.h"

namespace evenlight {

/// From 0 to 1, over the upright content of a scene.
using Protection = Grid<std::array<float, 1>>;

/// Throws unless the mask has the picture's shape.
Protection protection_of(ImageView mask, const Scene& scene);

/// The light with the colours as shot where they are protected.
Light with_mask(const Light& light, const Protection& shares, const Scene& scene);

/// The same work, held back where the picture is protected. The scene must outlive it.
TileWork sparing(const Protection& shares, const Scene& scene, const TileWork& work);

}  // namespace evenlight
