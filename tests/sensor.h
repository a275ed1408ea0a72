// Raw files of a camera that does not exist.
#pragma once

#include "support.h"

namespace evenlight {

struct Sensor {
  enum class Pattern : std::uint8_t { kBayer, kXTrans, kLinear } pattern = Pattern::kBayer;
  std::optional<Vec3> as_shot = kOnes;  ///< The light that the camera chose, in linear sRGB.
  int orientation = 1;
  bool balances_itself = false;  ///< The data has the as-shot balance already.
  bool shaded = false;           ///< Red falls to half at the right edge, and a gain map says so.
};

/// A DNG of a scene in linear sRGB. The sensor's green clips at 1.
Bytes dng_of(const std::function<Vec3(double, double)>& scene, const Sensor& sensor = {}, int width = 192,
             int height = 132);

/// The DNG opcodes that undo Sensor::shaded.
Bytes shading_opcodes(int width, int height);

}  // namespace evenlight
