// All training pictures in one compact file.
#pragma once

#include "data/files.h"
#include "data/pixels.h"

namespace evenlight::training {

/// What a photo shows. A face fills its picture. Packs store these numbers.
enum Kind : std::uint8_t { kGeneral, kIndoor, kOutdoor, kSunset, kFace, kKinds };

/// For each Kind, the chance that the photo was taken outdoors.
Tensor chance_of_outdoors(const Tensor& kinds);

constexpr std::int64_t kMeaningSize = 64;

/// Pictures are 8-bit sRGB, as count × 3 × side × side. Each kind has its own side, and may have no pictures.
struct Pack {
  Tensor measured;  ///< Scenes that were balanced by a measured light.
  Tensor lights;    ///< count × 3: that light, in linear sRGB.
  Tensor photos;    ///< Finished photos, whose light is unknown.
  Tensor kinds;     ///< For each photo, a Kind.
  Tensor repeats;   ///< For each photo, how often it is drawn.
  Tensor before, after;
  /// count × kMeaningSize signed bytes: what a backbone saw in each photo, or zeros.
  Tensor meanings = torch::zeros({photos.defined() ? photos.size(0) : 0, kMeaningSize}, torch::kChar);
};

/// The pictures are stored as JPEG strips, which share one header among many. Above 90, colour keeps full
/// size.
void write_pack(const Path& path, const Pack& pack, int quality);
Pack read_pack(const Path& path);

}  // namespace evenlight::training
