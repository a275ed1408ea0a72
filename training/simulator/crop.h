// A random part of a stored picture, at the sample's size.
#pragma once

#include "simulator/dice.h"
#include "simulator/planes.h"
#include "simulator/stock.h"

namespace evenlight::training {

/// Slightly stretched and slanted, and mirrored half of the time.
class Crop {
 public:
  /// `smallest` is a share of the picture's side. With `aliased`, single pixels are picked, not averaged.
  Crop(Dice& dice, int side, double smallest, bool aliased);

  /// In linear sRGB.
  [[nodiscard]] Rgb of(const Pictures& pictures, int index) const;
  /// One group of a room's lights.
  [[nodiscard]] Rgb of(const Stack<std::uint16_t, 9>& rooms, int index, int group) const;

  [[nodiscard]] float coverage() const { return coverage_; }

 private:
  template <class Value>
  [[nodiscard]] Rgb sample(const Value* planes, int stored) const;
  void colour_detail(Rgb& codes) const;

  int side_;
  bool aliased_;
  float coverage_;
  float width_ = 1, height_ = 1;  // the width is negative in a mirror image
  float x_ = 0, y_ = 0, slant_ = 0;
  int detail_cells_;    // detail is whatever is finer than this many cells across
  float detail_share_;  // of its surface's colour
  Vec3 detail_tint_{};
};

}  // namespace evenlight::training
