// A sensor's values, one colour at each pixel.
#pragma once

#include "colour/matrix.h"
#include "light/apply.h"

namespace evenlight {

struct Mosaic {
  Grid<std::uint8_t> pattern;  ///< The channel of each pixel of a period: 2×2 for Bayer's, 6×6 for X-Trans.
  Mat3 from_xyz;               ///< To the sensor's channels, under daylight.
  Vec3 white;                  ///< What those are divided by, to give the picture's.
  double range;                ///< The codes from black to white.

  // The rest is for Bayer's pattern only.
  ImageView samples;                      ///< One channel of 16 bits or floats.
  std::array<float, 4> black{};           ///< For each pixel of the period.
  std::array<float, 3> scale{};           ///< From codes over black to the picture's values.
  std::array<float, 3> balance{1, 1, 1};  ///< Further gains, which hold only while it is demosaiced.

  [[nodiscard]] int channel_at(int x, int y) const { return pattern(x % pattern.width, y % pattern.height); }
};

/// Demosaics a part of a Bayer mosaic, and hands each span to its tile's work.
void for_each_span(const Mosaic& mosaic, const Rect& part, const TileWork& work);

/// Linear floats with one pixel for each `factor`² of a Bayer mosaic. The factor is even.
/// `largest` gets the highest code.
Image binned(const Mosaic& mosaic, int factor, float& largest);

}  // namespace evenlight
