// Finds the separate lights in a map of local ones.
#pragma once

#include "light/summary.h"

namespace evenlight {

struct Clusters {
  std::vector<Vec3> lights;  ///< One to four, in linear Rec. 2020 with green at 1.
  std::vector<int> nearest;  ///< For each place of the map, the index of its light.
};

Clusters find_clusters(const Grid<LocalLight>& map);

/// The squared distance between two lights, on the logarithms of red and blue over green.
double separation(const Vec3& first, const Vec3& second);

}  // namespace evenlight
