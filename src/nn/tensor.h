// Feature maps, and the steps of a network that have no weights.
#pragma once

#include <span>
#include <vector>

namespace evenlight {

/// Rows of pixels, each with its channels side by side.
struct Tensor {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<float> values;

  Tensor() = default;
  Tensor(int width, int height, int channels) { reshape(width, height, channels); }

  /// In the same memory if it fits. The values that it had stay where they were, and any more are zero.
  void reshape(int new_width, int new_height, int new_channels) {
    width = new_width;
    height = new_height;
    channels = new_channels;
    values.resize(static_cast<std::size_t>(width) * height * channels);
  }

  float* at(int x, int y) { return &values[(static_cast<std::size_t>(y) * width + x) * channels]; }
  [[nodiscard]] const float* at(int x, int y) const {
    return &values[(static_cast<std::size_t>(y) * width + x) * channels];
  }
};

Tensor relu(Tensor x);
Tensor leaky_relu(Tensor x, float slope);
/// Over the channels of each pixel.
Tensor softmax(Tensor x);
/// The maximum of each 2×2 pixels. An odd row or column is dropped.
Tensor max_pool(const Tensor& x);
/// `other` has the size of `x`, or is one pixel that is added everywhere.
Tensor add(Tensor x, const Tensor& other);
/// Bilinear, with pixel centres at halves. `result` only lends its memory.
Tensor resize(const Tensor& x, int width, int height, Tensor result = {});
/// One pixel: the mean of each channel.
Tensor mean(const Tensor& x);
/// The channels of both, which have one size.
Tensor concatenate(const Tensor& first, const Tensor& second);

}  // namespace evenlight
