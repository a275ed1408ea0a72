// A Light as a grid that can be edited.
#pragma once

#include "core/parallel.h"
#include "image/grid.h"
#include "light/gains.h"

namespace evenlight {

using Cells = Grid<Light::Cell>;

/// Logarithms of the gains of red and blue.
using Gains = std::array<double, 2>;

inline Gains gains_at(const Light::Cell& cell, double t) {
  return {log_gain(cell, 0, t), log_gain(cell, 1, t)};
}

inline void shift(Light::Cell& cell, const Gains& by, double times = 1) {
  for (int c = 0; c < 2; ++c) cell[c] += static_cast<float>(by[c] * times);
}

/// The cell that follows a function of brightness: exactly, if that is a quadratic.
template <typename Function>
Light::Cell fit_cell(const Function& gains_of) {
  constexpr double kNode = 0.7;
  const Gains dark = gains_of(-kNode);
  const Gains middle = gains_of(0);
  const Gains bright = gains_of(kNode);
  Light::Cell cell{};
  for (int c = 0; c < 2; ++c) {
    cell[c] = static_cast<float>(middle[c]);
    cell[2 + c] = static_cast<float>((bright[c] - dark[c]) / (2 * kNode));
    cell[4 + c] = static_cast<float>((bright[c] + dark[c] - 2 * middle[c]) / (2 * kNode * kNode));
  }
  return cell;
}

/// A grid from a function of x and y, which run from 0 to 1.
template <typename Function>
Cells cells_from(int width, int height, const Function& cell_at) {
  Cells cells(width, height);
  parallel_for(height, [&](int y) {
    for (int x = 0; x < width; ++x) cells(x, y) = cell_at((x + 0.5) / width, (y + 0.5) / height);
  });
  return cells;
}

inline Light light_from(Cells cells) { return {cells.width, cells.height, std::move(cells.values)}; }

}  // namespace evenlight
