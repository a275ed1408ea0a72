// Small rectangles of values, and EXIF's eight ways to lay them down.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

namespace evenlight {

struct Rect {
  int x, y, width, height;
  bool operator==(const Rect&) const = default;
};

template <typename T>
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<T> values;

  Grid() = default;
  Grid(int width, int height)
      : width(width), height(height), values(static_cast<std::size_t>(width) * height) {}
  Grid(int width, int height, std::vector<T> values)
      : width(width), height(height), values(std::move(values)) {}

  T& operator()(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
  const T& operator()(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
};

constexpr bool swaps_axes(int orientation) { return orientation >= 5; }

/// Where a pixel of the upright picture lies in the stored one, whose size is given.
constexpr std::pair<int, int> stored_place(int x, int y, int width, int height, int orientation) {
  if (swaps_axes(orientation)) std::swap(x, y);
  if (orientation == 2 || orientation == 3 || orientation >= 7) x = width - 1 - x;
  if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7) y = height - 1 - y;
  return {x, y};
}

/// Only the two quarter turns do not undo themselves.
constexpr int undoing(int orientation) {
  return orientation == 6 || orientation == 8 ? 14 - orientation : orientation;
}

/// Where a part of the upright picture lies in the stored one, whose size is given.
inline Rect stored_rect(const Rect& part, int width, int height, int orientation) {
  const auto [x1, y1] = stored_place(part.x, part.y, width, height, orientation);
  const auto [x2, y2] =
      stored_place(part.x + part.width - 1, part.y + part.height - 1, width, height, orientation);
  return {std::min(x1, x2), std::min(y1, y2), std::abs(x2 - x1) + 1, std::abs(y2 - y1) + 1};
}

/// The reverse, again with the stored size.
inline Rect upright_rect(const Rect& part, int width, int height, int orientation) {
  if (swaps_axes(orientation)) std::swap(width, height);
  return stored_rect(part, width, height, undoing(orientation));
}

template <typename T>
Grid<T> upright(const Grid<T>& stored, int orientation) {
  Grid<T> result =
      swaps_axes(orientation) ? Grid<T>(stored.height, stored.width) : Grid<T>(stored.width, stored.height);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      const auto [from_x, from_y] = stored_place(x, y, stored.width, stored.height, orientation);
      result(x, y) = stored(from_x, from_y);
    }
  }
  return result;
}

template <typename T>
Grid<T> as_stored(const Grid<T>& grid, int orientation) {
  return upright(grid, undoing(orientation));
}

/// The two cells around a place that runs from 0 to 1 across `cells`, for bilinear interpolation.
struct Between {
  int first, second;
  float share;  // of the second

  Between(double place, int cells) {
    const double centre = place * cells - 0.5;
    const double within = centre < 0 ? 0 : centre > cells - 1 ? cells - 1 : centre;
    first = static_cast<int>(within);
    second = first + 1 < cells ? first + 1 : first;
    share = static_cast<float>(within - first);
  }
};

}  // namespace evenlight
