// The GridNet that weighs the presets. docs/weights.md defines its layers.
#pragma once

#include "nn/conv.h"

namespace evenlight {

class GridNet {
 public:
  explicit GridNet(ByteSpan file);

  /// One letter for each.
  [[nodiscard]] const std::string& presets() const { return presets_; }
  /// Whether its weights are meant for linear values, not sRGB codes.
  [[nodiscard]] bool blends_linear() const { return linear_; }

  /// From the sRGB codes of the renders, side by side in each pixel, to weights that sum to 1.
  [[nodiscard]] Tensor operator()(Tensor renders) const;

 private:
  static constexpr int kRows = 4;
  static constexpr int kColumns = 6;

  struct Unit {
    Unit() = default;
    Unit(const Weights& weights, const std::string& name, std::array<int, 3> channels, int stride = 1);
    // `sum` may be `x`. Large tensors are slow to allocate, so units share `middle`.
    void add_to(Tensor& sum, const Tensor& x, Tensor& middle) const;

    float before = 1, between = 1;
    Conv first, second;
  };
  // The units that feed a node: from its left, and from above in the left half or below in the right.
  struct Node {
    Unit across, vertical;
  };

  std::string presets_;
  bool linear_;
  Unit stem_, head_;
  Conv stem_skip_, head_skip_;
  std::array<std::array<Node, kColumns>, kRows> nodes_;
};

}  // namespace evenlight
