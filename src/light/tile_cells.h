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
    for (int x = 0; x < tile.width; ++x) {
      const Between across((tile.x + x - content.x + 0.5) / content.width, cells.width);
      shares_[x] = across.share;
      if (runs_.empty() || runs_.back().left != across.first)
        runs_.push_back({x, x, across.first, across.second});
      ++runs_.back().end;
    }
  }

  /// Makes `rows` those around a row of the picture, and returns the share of the lower one.
  float move_to(int y) {
    const Between down((y - content_.y + 0.5) / content_.height, cells_.height);
    if (down.first != row_) spread(down);
    return down.share;
  }

  [[nodiscard]] const CellRows<kValues>& rows() const { return rows_; }

 private:
  // Pixels between the same two columns of the grid.
  struct Run {
    int begin, end, left, right;
  };

  void spread(const Between& down) {
    row_ = down.first;
    for (const Run run : runs_) {
      for (std::size_t k = 0; k < kValues; ++k) {
        const auto value = [&](int column, int row) { return cells_(column, row)[k] * scale_; };
        const float upper = value(run.left, down.first);
        const float upper_rise = value(run.right, down.first) - upper;
        const float to_lower = value(run.left, down.second) - upper;
        const float to_lower_rise = value(run.right, down.second) - upper - to_lower - upper_rise;
        for (int x = run.begin; x < run.end; ++x) {
          rows_.upper[k][x] = upper + upper_rise * shares_[x];
          rows_.to_lower[k][x] = to_lower + to_lower_rise * shares_[x];
        }
      }
    }
  }

  CellRows<kValues> rows_;
  const Grid<Cell>& cells_;
  Rect content_;
  float scale_;
  Plane shares_{};  // of the right column
  std::vector<Run> runs_;
  int row_ = -1;
};

}  // namespace evenlight
