// What writers write to.
#pragma once

#include <algorithm>

#include "core/bytes.h"

namespace evenlight {

/// Returns how many bytes there were.
inline std::size_t copy_part(ByteSpan from, std::uint64_t at, std::span<std::uint8_t> into) {
  if (at >= from.size()) return 0;
  const std::size_t size = std::min<std::size_t>(into.size(), from.size() - at);
  std::copy_n(&from[at], size, into.begin());
  return size;
}

class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  void write(ByteSpan bytes) { write_at(size(), bytes); }
  virtual void write_at(std::uint64_t at, ByteSpan bytes) = 0;
  /// Returns how many bytes there were.
  virtual std::size_t read(std::uint64_t at, std::span<std::uint8_t> into) const = 0;
  [[nodiscard]] virtual std::uint64_t size() const = 0;
};

class MemoryOutput : public Output {
 public:
  void write_at(std::uint64_t at, ByteSpan part) override {
    bytes.resize(std::max<std::size_t>(bytes.size(), at + part.size()));
    std::ranges::copy(part, bytes.data() + at);
  }
  std::size_t read(std::uint64_t at, std::span<std::uint8_t> into) const override {
    return copy_part(bytes, at, into);
  }
  [[nodiscard]] std::uint64_t size() const override { return bytes.size(); }

  Bytes bytes;
};

}  // namespace evenlight
