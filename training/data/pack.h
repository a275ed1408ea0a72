// All training pictures in one compact file.
#pragma once

#include "data/files.h"
#include "data/pixels.h"

namespace evenlight::training {

/// Sunsets are rare, and are the colour that a network most wants to remove, so they are drawn more often.
constexpr float kSunsetRepeats = 4;

/// Pictures are 8-bit sRGB, as count × 3 × side × side. Each kind has its own side, and may have no pictures.
struct Pack {
  Tensor measured;  ///< Scenes that were balanced by a measured light.
  Tensor lights;    ///< count × 3: that light, in linear sRGB.
  Tensor photos;    ///< Finished photos, whose light is unknown.
  Tensor outdoors;  ///< For each photo, the chance that it was taken outdoors.
  Tensor repeats;   ///< For each photo, how often it is drawn.
  Tensor before, after;
};

/// The pictures are stored as JPEG strips, which share one header among many. Above 90, colour keeps full
/// size.
void write_pack(const Path& path, const Pack& pack, int quality);
Pack read_pack(const Path& path);

}  // namespace evenlight::training
