// A convolution with zero padding. A linear layer is one of size 1 on one pixel.
#pragma once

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

/// A layer's weights, in a row for each 16 outputs.
struct Panels {
  int count = 0;
  std::size_t length = 0;
  std::shared_ptr<float> values;

  [[nodiscard]] float* row(int panel) const { return values.get() + panel * length; }
};

class Conv {
 public:
  static constexpr int kPanel = 16;

  Conv() = default;
  /// Reads `name`.weight and `name`.bias, in PyTorch's layout. Throws if they have another shape.
  Conv(const Weights& weights, const std::string& name, ConvShape shape);

  /// The same layer in a form that is about three times as fast on large tensors, if its shape has one.
  [[nodiscard]] Conv for_large_tensors() const;

  /// Inputs below zero are first multiplied by `slope`, which saves a PReLU a pass of its own.
  [[nodiscard]] Tensor operator()(const Tensor& x, float slope = 1) const;
  /// The same in the memory that `result` already has. It must not be `x`.
  void assign(Tensor& result, const Tensor& x, float slope = 1) const;
  /// Adds the result to `sum`, which has its shape and is not `x`.
  void add_to(Tensor& sum, const Tensor& x, float slope = 1) const;

 private:
  friend class UpConv;
  [[nodiscard]] int shrunk(int side) const;
  void run(const Tensor& x, float slope, bool adds, Tensor& out) const;

  ConvShape shape_{};
  Panels panels_;  // as [y][x][input][output]
  std::vector<float> bias_;
  bool is_tiled_ = false;  // the panels are those of winograd.h
};

/// A transposed convolution of 4×4 with stride 2 and padding 1.
class UpConv {
 public:
  UpConv() = default;
  UpConv(const Weights& weights, const std::string& name, int inputs, int outputs);

  /// The result's sides are twice those of `x`, or one more.
  [[nodiscard]] Tensor operator()(const Tensor& x, int width, int height) const;

 private:
  Conv taps_;  // what one pixel adds to each channel at each of its 4×4 places
  std::vector<float> bias_;
};

}  // namespace evenlight
