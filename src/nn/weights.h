// A weights file, checked against what a method expects of it.
#pragma once

#include <atomic>
#include <memory>

#include "core/bytes.h"
#include "core/safetensors.h"

namespace evenlight {

class Weights {
 public:
  /// Throws unless the file holds weights for this method, in a version from 1 to `newest`.
  /// The bytes must outlive this object, but not the layers made from it.
  Weights(ByteSpan file, const std::string& method, int newest = 1);

  [[nodiscard]] int version() const { return version_; }

  [[nodiscard]] const Safetensors& contents() const { return contents_; }
  /// A value of the metadata. Throws if it is missing.
  [[nodiscard]] const std::string& text(const std::string& key) const;
  /// Throws also unless it is a whole number in this range.
  [[nodiscard]] int number(const std::string& key, int least, int most) const;
  /// Throws if the tensor is missing.
  [[nodiscard]] const StoredTensor& tensor(const std::string& name) const;
  /// Throws also if it has not `count` values, or one is not finite.
  [[nodiscard]] std::vector<float> floats(const std::string& name, std::size_t count) const;
  /// Zeroed memory in which a layer may keep its weights. Layers share one block of huge pages while it
  /// lasts, since faults on small ones would be half of the time that loading takes. Any thread may call it.
  [[nodiscard]] std::shared_ptr<float> room_for(std::size_t count) const;

 private:
  Safetensors contents_;
  std::size_t block_size_ = 0;  // in floats
  std::shared_ptr<float> block_;
  mutable std::atomic<std::size_t> used_ = 0;
  int version_ = 1;
};

/// Zeroed.
std::shared_ptr<float> allocate_floats(std::size_t count);

/// Reads values of a tensor from the `first` on. Throws if one is not finite.
void read_floats(const StoredTensor& tensor, std::size_t first, std::span<float> out);

[[noreturn]] void wrong_shape(const std::string& name);

}  // namespace evenlight
