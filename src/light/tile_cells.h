// A small grid of cells, interpolated at the pixels of one tile.
#pragma once

#include "image/grid.h"
#include "image/span.h"

namespace evenlight {

/// The cells of two rows of the grid at each pixel of a span.
template <std::size_t kValues>
struct alignas(64) CellRows {
  std::array<Plane, kValues> upper{};
  std::array<Plane, kValues> to_lower{};  ///< lower minus upper
};

/// Interpolates across once for each row of the grid, which leaves one multiply-add a pixel.
template <std::size_t kValues>
class TileCells {
 public:
  using Cell = std::array<float, kValues>;

  /// The cells cover `content`, and must outlive this object. Their values are multiplied by `scale`.
  TileCells(const Grid<Cell>& cells, const Rect& content, const Rect& tile, float scale = 1)
      : cells_(cells), content_(content), scale_(scale) {
    across_.reserve(tile.width);
    for (int x = tile.x; x < tile.x + tile.width; ++x)
      across_.emplace_back((x - content.x + 0.5) / content.width, cells.width);
  }

  /// Makes `rows` those around a row of the picture, and returns the share of the lower one.
  float move_to(int y) {
    const Between down((y - content_.y + 0.5) / content_.height, cells_.height);
    if (down.first != row_) spread(down);
    return down.share;
  }

  [[nodiscard]] const CellRows<kValues>& rows() const { return rows_; }

 private:
  void spread(const Between& down) {
    row_ = down.first;
    for (std::size_t x = 0; x < across_.size(); ++x) {
      const Between& at = across_[x];
      const auto along = [&](int row, std::size_t k) {
        const float left = cells_(at.first, row)[k];
        return left + (cells_(at.second, row)[k] - left) * at.share;
      };
      for (std::size_t k = 0; k < kValues; ++k) {
        const float upper = along(down.first, k);
        const float lower = along(down.second, k);
        rows_.upper[k][x] = upper * scale_;
        rows_.to_lower[k][x] = (lower - upper) * scale_;
      }
    }
  }

  CellRows<kValues> rows_;
  const Grid<Cell>& cells_;
  Rect content_;
  float scale_;
  std::vector<Between> across_;
  int row_ = -1;
};

}  // namespace evenlight
