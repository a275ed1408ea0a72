// Safetensors files as LibTorch tensors: weights, checkpoints and rendered rooms.
#pragma once

#include <map>
#include <string>

#include "data/files.h"
#include "data/pixels.h"

namespace evenlight::training {

using Metadata = std::map<std::string, std::string>;
using Tensors = std::map<std::string, Tensor>;

struct TensorFile {
  Metadata metadata;
  Tensors tensors;
  Path path{};  ///< Where it was read, for messages.

  /// Throws, naming the file, unless the metadata has all these values.
  void expect(const Metadata& wanted) const;

  /// Throws, naming the file, unless the tensor is there with this shape and is finite.
  [[nodiscard]] Tensor tensor(const std::string& name, torch::IntArrayRef shape) const;

  /// A positive whole number in the metadata.
  [[nodiscard]] std::int64_t number(const std::string& key) const;
};

TensorFile read_tensor_file(const Path& path);

/// Float16 tensors stay so, and all others become float32.
void write_tensor_file(const Path& path, const TensorFile& file);

}  // namespace evenlight::training
