// What two pictures of one place say about each other.
#pragma once

#include "match/shot.h"

namespace evenlight {

/// The same surfaces under the same light, seen from the first picture. Differences are second less first.
struct Overlap {
  Mat3 map;       ///< As from `align`.
  Gains balance;  ///< The difference in chroma as shot.
  double level;   ///< The difference in a Patch's level.

  [[nodiscard]] Overlap reversed() const { return {inverse(map), {-balance[0], -balance[1]}, -level}; }
};

struct Link {
  Gains shift;   ///< The difference in chroma once both are corrected.
  bool aligned;  ///< If not, only their colours are alike.
  std::optional<Overlap> overlap;
  double exposure = 0;  ///< If aligned: the difference in the logarithm of a surface's luminance.
};

/// `likeness` is their `same_view`. `gap` is the time between them in seconds, if it is known.
std::optional<Link> link_of(const Shot::Impl& first, const Shot::Impl& second, double likeness,
                            std::optional<std::int64_t> gap);

}  // namespace evenlight
