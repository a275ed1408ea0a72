// Corners that can be found again in another picture of the same place, at another size.
#pragma once

#include <complex>
#include <cstdint>

#include "image/scene.h"

namespace evenlight {

/// In pixels of the thumbnail. As a complex number, one product turns and scales it.
using Place = std::complex<double>;

struct Features {
  /// The luminance around a corner, with a mean of 0 and a length of kLength.
  using Look = std::array<std::int8_t, 64>;
  static constexpr int kLength = 250;

  int width = 0;
  int height = 0;
  std::vector<Place> places;
  std::vector<Look> looks;
};

Features features_of(const Scene& scene);

}  // namespace evenlight
