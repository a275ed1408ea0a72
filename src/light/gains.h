// Between a light's colour and the cell of gains that takes it out.
#pragma once

#include <algorithm>

#include "colour/matrix.h"
#include "evenlight/light.h"

namespace evenlight {

/// Each term of a cell is held within this.
constexpr float kLargestLogGain = 4;

inline Light::Cell cell_of(const Vec3& colour) {
  const double floor = std::max({colour[0], colour[1], colour[2], 1e-30}) * std::exp(-kLargestLogGain);
  const auto gain = [&](int c) {
    return static_cast<float>(std::log(std::max(colour[1], floor) / std::max(colour[c], floor)));
  };
  return {gain(0), gain(2), 0, 0, 0, 0};
}

/// The logarithm of the gain of red (0) or blue (1) at a brightness.
inline double log_gain(const Light::Cell& cell, int channel, double t) {
  return cell[channel] + t * (cell[2 + channel] + t * cell[4 + channel]);
}

inline Vec3 colour_of(const Light::Cell& cell, double t) {
  return {std::exp(-log_gain(cell, 0, t)), 1, std::exp(-log_gain(cell, 1, t))};
}

inline Light::Cell mix(const Light::Cell& from, const Light::Cell& to, float share) {
  Light::Cell cell;
  for (std::size_t k = 0; k < cell.size(); ++k) cell[k] = from[k] + (to[k] - from[k]) * share;
  return cell;
}

}  // namespace evenlight
