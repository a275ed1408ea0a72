// Test vectors and edited weights, for the tests of the networks.
#pragma once

#include "nn/tensor.h"
#include "nn/weights.h"
#include "support.h"

namespace evenlight {

/// A narrow random network in tests/data, with what the trainer's definition makes of an input.
class Vectors {
 public:
  explicit Vectors(const std::string& method)
      : path(kSource / "tests/data" / (method + "-vectors.safetensors")), file(load(path)) {}

  /// As they are stored.
  [[nodiscard]] std::vector<float> values(const std::string& name) const {
    const StoredTensor stored = parse_safetensors(file).tensors.at(name);
    std::vector<float> values(stored.bytes.size() / sizeof(float));
    read_floats(stored, 0, values);
    return values;
  }

  [[nodiscard]] Tensor tensor(const std::string& name) const {
    const std::vector<std::int64_t> shape = parse_safetensors(file).tensors.at(name).shape;
    Tensor tensor(static_cast<int>(shape[3]), static_cast<int>(shape[2]), static_cast<int>(shape[1]));
    const std::vector<float> planes = values(name);
    const int plane = tensor.width * tensor.height;
    for (int i = 0; i < std::ssize(planes); ++i) tensor.at(i % plane, 0)[i / plane] = planes[i];
    return tensor;
  }

  /// Saves a changed copy in the current folder, and returns its name.
  [[nodiscard]] fs::path edited(const std::function<void(Safetensors&)>& edit) const {
    Safetensors contents = parse_safetensors(file);
    edit(contents);
    store("edited", serialise_safetensors(contents));
    return "edited";
  }

  fs::path path;
  Bytes file;
};

inline double largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
  double largest = a.size() == b.size() && !a.empty() ? 0 : INFINITY;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    largest = std::isnan(a[i] - b[i]) ? INFINITY : std::max<double>(largest, std::abs(a[i] - b[i]));
  return largest;
}

inline std::string error_with(const MethodOptions& options) {
  return error_of([&] { static_cast<void>(Estimator(options).estimate(room(32, 24))); });
}

/// The mean angle between the pixels of two pictures.
inline double mean_angle(const ImageView& a, const ImageView& b) {
  double sum = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) sum += angle(linear_at(a, x, y), linear_at(b, x, y));
  }
  return sum / a.width / a.height;
}

}  // namespace evenlight
