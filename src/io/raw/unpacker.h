// LibRaw's reading of a file's values, with the checks that it leaves out.
#pragma once

#include <libraw/libraw.h>

#include "core/bytes.h"

namespace evenlight {

/// Throws unless LibRaw has succeeded.
void check_raw(int status);

/// LibRaw makes do with a short read, and would leave the rest of the picture black.
class WatchedStream : public LibRaw_buffer_datastream {
 public:
  explicit WatchedStream(ByteSpan bytes) : LibRaw_buffer_datastream(bytes.data(), bytes.size()) {}

  int read(void* into, std::size_t size, std::size_t count) override;
  int get_char() override;

  std::int64_t misses = 0;
};

class Unpacker : public LibRaw {
 public:
  /// Reads the description. The file must last until `recycle_datastream`.
  explicit Unpacker(ByteSpan file);

  /// Throws if the data is damaged or ends early.
  void unpack_all();

  int get_decoder_info(libraw_decoder_info_t* info) override;

 private:
  void load_tiles();
  void load_tiles_of(const Unpacker& whole, int first_row, int end_row);

  ByteSpan file_;
  WatchedStream stream_;
  decltype(load_raw) decoder_ = nullptr;  // LibRaw's own, while `load_tiles` stands in for it
};

}  // namespace evenlight
