// The two networks of `gan`. docs/weights.md defines their layers.
#pragma once

#include "nn/conv.h"

namespace evenlight {

/// A pix2pix U-net.
class Generator {
 public:
  explicit Generator(ByteSpan file);

  [[nodiscard]] int side() const { return side_; }
  /// From the features of `field` to the logarithms of the light's red and blue over its green.
  [[nodiscard]] Tensor operator()(const Tensor& features) const;

 private:
  int side_;
  std::vector<Conv> down_;
  std::vector<UpConv> up_;
};

/// A VGG-16.
class Selector {
 public:
  explicit Selector(ByteSpan file);

  [[nodiscard]] int side() const { return side_; }
  /// From the generator's input and output to a score for each of the paper's consensuses.
  [[nodiscard]] Tensor operator()(Tensor x) const;

 private:
  int side_;
  std::vector<std::vector<Conv>> groups_;
  Conv gather_, hidden_, scores_;
};

}  // namespace evenlight
