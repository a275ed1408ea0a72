// Random numbers for a batch, shaped to broadcast over its pictures. All come from LibTorch's seed.
#pragma once

#include "data/pixels.h"

namespace evenlight::training {

struct Dice {
  std::int64_t count;
  torch::Device device;
  std::int64_t channels = 1;  ///< Values for each picture.

  [[nodiscard]] Dice each(std::int64_t values) const { return {count, device, values}; }

  [[nodiscard]] Tensor uniform(double low, double high) const { return blank().uniform_(low, high); }
  [[nodiscard]] Tensor normal(double mean, double spread) const { return blank().normal_(mean, spread); }
  [[nodiscard]] Tensor chance(double p) const { return uniform(0, 1) < p; }
  [[nodiscard]] Tensor chance(const Tensor& p) const { return uniform(0, 1) < p; }
  [[nodiscard]] Tensor constant(double value) const { return blank().fill_(value); }

  /// One index below `size` for each picture.
  [[nodiscard]] Tensor pick(std::int64_t size) const {
    return torch::randint(size, {count}, torch::dtype(torch::kLong).device(device));
  }

  /// Coordinates from -1 to 1.
  [[nodiscard]] Tensor x(std::int64_t side) const {
    return torch::linspace(-1, 1, side, device).view({1, 1, 1, -1});
  }
  [[nodiscard]] Tensor y(std::int64_t side) const { return x(side).transpose(2, 3); }

 private:
  [[nodiscard]] Tensor blank() const { return torch::empty({count, channels, 1, 1}, device); }
};

}  // namespace evenlight::training
