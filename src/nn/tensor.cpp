#include "nn/tensor.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "image/grid.h"

namespace evenlight {

Tensor relu(Tensor x) {
  for (float& value : x.values) value = std::max(value, 0.F);
  return x;
}

Tensor leaky_relu(Tensor x, float slope) {
  for (float& value : x.values) value = std::max(value, 0.F) + slope * std::min(value, 0.F);
  return x;
}

Tensor softmax(Tensor x) {
  for (std::size_t start = 0; start < x.values.size(); start += x.channels) {
    const std::span<float> pixel(&x.values[start], x.channels);
    const float largest = *std::max_element(pixel.begin(), pixel.end());
    float sum = 0;
    for (float& value : pixel) sum += value = std::exp(value - largest);
    for (float& value : pixel) value /= sum;
  }
  return x;
}

Tensor max_pool(const Tensor& x) {
  Tensor result(x.width / 2, x.height / 2, x.channels);
  for (int row = 0; row < result.height; ++row) {
    for (int column = 0; column < result.width; ++column) {
      const float* upper = x.at(2 * column, 2 * row);
      const float* lower = x.at(2 * column, 2 * row + 1);
      for (int k = 0; k < x.channels; ++k)
        result.at(column, row)[k] =
            std::max({upper[k], upper[x.channels + k], lower[k], lower[x.channels + k]});
    }
  }
  return result;
}

Tensor add(Tensor x, const Tensor& other) {
  for (std::size_t start = 0; start < x.values.size(); start += other.values.size()) {
    for (std::size_t i = 0; i < other.values.size(); ++i) x.values[start + i] += other.values[i];
  }
  return x;
}

Tensor resize(const Tensor& x, int width, int height, Tensor result) {
  result.reshape(width, height, x.channels);
  std::vector<Between> columns;
  columns.reserve(width);
  for (int column = 0; column < width; ++column) columns.emplace_back((column + 0.5) / width, x.width);
  const auto mix = [](const float* first, const float* second, float share, int count, float* out) {
    for (int k = 0; k < count; ++k) out[k] = first[k] + (second[k] - first[k]) * share;
  };
  parallel_for(height, [&](int row) {
    const Between down((row + 0.5) / height, x.height);
    Tensor line(x.width, 1, x.channels);
    mix(x.at(0, down.first), x.at(0, down.second), down.share, x.width * x.channels, line.at(0, 0));
    for (int column = 0; column < width; ++column) {
      const Between& across = columns[column];
      mix(line.at(across.first, 0), line.at(across.second, 0), across.share, x.channels,
          result.at(column, row));
    }
  });
  return result;
}

Tensor mean(const Tensor& x) {
  Tensor result(1, 1, x.channels);
  const float share = 1.F / static_cast<float>(x.width * x.height);
  for (std::size_t start = 0; start < x.values.size(); start += x.channels) {
    for (int k = 0; k < x.channels; ++k) result.values[k] += x.values[start + k] * share;
  }
  return result;
}

Tensor concatenate(const Tensor& first, const Tensor& second) {
  Tensor result(first.width, first.height, first.channels + second.channels);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      std::copy_n(second.at(x, y), second.channels,
                  std::copy_n(first.at(x, y), first.channels, result.at(x, y)));
    }
  }
  return result;
}

}  // namespace evenlight
