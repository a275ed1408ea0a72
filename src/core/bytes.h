// Runs of bytes, and the integers in them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "evenlight/error.h"

namespace evenlight {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

[[noreturn]] inline void damaged(const std::string& why) { throw Error(Error::Code::kDamaged, why); }
[[noreturn]] inline void unsupported(const std::string& why) { throw Error(Error::Code::kUnsupported, why); }
[[noreturn]] inline void invalid(const std::string& why) { throw Error(Error::Code::kInvalidArgument, why); }
[[noreturn]] inline void truncated() { damaged("the file is truncated"); }

inline std::string_view text_of(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline ByteSpan bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline Bytes copy_of(ByteSpan bytes) { return {bytes.begin(), bytes.end()}; }
inline void append(Bytes& to, ByteSpan bytes) { to.insert(to.end(), bytes.begin(), bytes.end()); }

/// Throws unless the part lies within `bytes`.
inline ByteSpan slice(ByteSpan bytes, std::uint64_t at, std::uint64_t size) {
  if (at > bytes.size() || size > bytes.size() - at) truncated();
  return bytes.subspan(at, size);
}

enum class Endian : std::uint8_t { kBig, kLittle };

inline std::uint64_t read_number(ByteSpan bytes, std::uint64_t at, int size, Endian endian = Endian::kBig) {
  const ByteSpan part = slice(bytes, at, size);
  std::uint64_t value = 0;
  for (int i = 0; i < size; ++i) value = value << 8 | part[endian == Endian::kBig ? i : size - 1 - i];
  return value;
}

inline void write_number(Bytes& bytes, std::uint64_t at, int size, std::uint64_t value,
                         Endian endian = Endian::kBig) {
  for (int i = 0; i < size; ++i, value >>= 8) {
    bytes.at(at + (endian == Endian::kBig ? size - 1 - i : i)) = static_cast<std::uint8_t>(value);
  }
}

inline void append_number(Bytes& bytes, int size, std::uint64_t value, Endian endian = Endian::kBig) {
  bytes.resize(bytes.size() + size);
  write_number(bytes, bytes.size() - size, size, value, endian);
}

}  // namespace evenlight
