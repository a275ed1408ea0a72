// A convolution with zero padding. A linear layer is one of size 1 on one pixel.
#pragma once

#include "evenlight/image.h"
#include "nn/tensor.h"
#include "nn/weights.h"

namespace evenlight {

struct ConvShape {
  int inputs;
  int outputs;
  int size = 1;
  int stride = 1;
  int padding = (size - 1) / 2;
};

class Conv {
 public:
  static constexpr int kPanel = 16;

  Conv() = default;
  /// Reads `name`.weight and `name`.bias, in PyTorch's layout. Throws if they have another shape.
  Conv(const Weights& weights, const std::string& name, ConvShape shape);

  [[nodiscard]] Tensor operator()(const Tensor& x) const;

 private:
  ConvShape shape_{};
  Image panels_;  // a row for each 16 outputs, as [y][x][input][output]
  std::vector<float> bias_;
};

}  // namespace evenlight
