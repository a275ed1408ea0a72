// LibRaw decodes a DNG's lossless tiles one after the other, which takes longer than all the rest. So each
// core gets a LibRaw of its own, which takes some rows of tiles for the whole picture.
#include "io/raw/unpacker.h"

#include <mutex>
#include <utility>

#include "core/parallel.h"
#include "core/system/system.h"
#include "image/checks.h"

namespace evenlight {

void check_raw(int status) {
  if (status == LIBRAW_SUCCESS) return;
  if (status == LIBRAW_IO_ERROR) truncated();
  if (status == LIBRAW_UNSUFFICIENT_MEMORY) throw std::bad_alloc();
  if (status == LIBRAW_TOO_BIG) throw Error(Error::Code::kTooLarge, "the raw picture is too large");
  if (status == LIBRAW_FILE_UNSUPPORTED)
    unsupported("the raw file is damaged, or of a kind that LibRaw does not know");
  damaged(std::string("the raw data is damaged: ") + libraw_strerror(status));
}

int WatchedStream::read(void* into, std::size_t size, std::size_t count) {
  const int done = LibRaw_buffer_datastream::read(into, size, count);
  if (done == 0 && size * count > 0) ++misses;
  return done;
}

int WatchedStream::get_char() {
  const int c = LibRaw_buffer_datastream::get_char();
  if (c < 0) ++misses;
  return c;
}

Unpacker::Unpacker(ByteSpan file) : file_(file), stream_(file) {
  imgdata.rawparams.options &= ~LIBRAW_RAWOPTIONS_CONVERTFLOAT_TO_INT;
  set_dataerror_handler([](void* /*context*/, const char* /*name*/, const INT64 /*offset*/) {}, nullptr);
  check_raw(LibRaw::open_datastream(&stream_));
  check_size(imgdata.sizes.raw_width, imgdata.sizes.raw_height);
  stream_.misses = 0;
}

void Unpacker::unpack_all() {
  const unpacker_data_t& layout = libraw_internal_data.unpacker_data;
  const auto is_a_side = [](unsigned side) { return side > 0 && side <= UINT16_MAX; };
  if (std::string_view(unpack_function_name()).starts_with("lossless_dng") && is_a_side(layout.tile_width) &&
      is_a_side(layout.tile_length))
    decoder_ = std::exchange(load_raw, static_cast<decltype(load_raw)>(&Unpacker::load_tiles));
  check_raw(unpack());
  constexpr int kReadAhead = 16;  // decoders of bit streams look a little past the end
  if (stream_.misses > kReadAhead) truncated();
  if (error_count() > 0) damaged("the raw data is damaged");
}

// LibRaw chooses its buffers by the decoder, which it knows by its address.
int Unpacker::get_decoder_info(libraw_decoder_info_t* info) {
  const auto present = std::exchange(load_raw, decoder_ != nullptr ? decoder_ : load_raw);
  const int status = LibRaw::get_decoder_info(info);
  load_raw = present;
  return status;
}

void Unpacker::load_tiles() {
  load_raw = std::exchange(decoder_, nullptr);
  const libraw_image_sizes_t& sizes = imgdata.sizes;
  if (imgdata.rawdata.raw_image != nullptr)
    prefer_huge_pages(imgdata.rawdata.raw_image, sizeof(std::uint16_t) * sizes.raw_width * sizes.raw_height);
  unpacker_data_t& layout = libraw_internal_data.unpacker_data;
  const int rows = pieces_of(sizes.raw_height, static_cast<int>(layout.tile_length));
  const int parts = std::min(rows, 2 * core_count());
  std::mutex mutex;
  parallel_for(parts, [&](int index) {
    const auto part = std::make_unique<Unpacker>(file_);
    part->load_tiles_of(*this, rows * index / parts, rows * (index + 1) / parts);
    const std::scoped_lock lock(mutex);
    layout.data_error += part->error_count();
    stream_.misses += part->stream_.misses;
  });
}

void Unpacker::load_tiles_of(const Unpacker& whole, int first_row, int end_row) {
  unpacker_data_t& layout = libraw_internal_data.unpacker_data;
  libraw_image_sizes_t& sizes = imgdata.sizes;
  const int length = static_cast<int>(layout.tile_length);
  const std::ptrdiff_t above = std::ptrdiff_t{first_row} * length * sizes.raw_width;
  sizes.raw_height = std::min<int>(end_row * length, sizes.raw_height) - first_row * length;
  // LibRaw would free the pixels as its own.
  const std::unique_ptr<libraw_data_t, void (*)(libraw_data_t*)> borrower(&imgdata, [](libraw_data_t* data) {
    data->rawdata.raw_image = nullptr;
    data->image = nullptr;
  });
  if (whole.imgdata.rawdata.raw_image != nullptr) {
    imgdata.rawdata.raw_image = whole.imgdata.rawdata.raw_image + above;
  } else {
    imgdata.image = whole.imgdata.image + above;
  }

  const auto offsets_of = [&](int row) {
    return layout.data_offset +
           INT64{4} * row * pieces_of(sizes.raw_width, static_cast<int>(layout.tile_width));
  };
  stream_.seek(offsets_of(first_row), SEEK_SET);
  (this->*load_raw)();
  // It stops without a word at a tile that is no JPEG.
  if (stream_.tell() == offsets_of(end_row)) return;
  if (stream_.misses > 0) throw LIBRAW_EXCEPTION_IO_EOF;
  ++layout.data_error;
}

}  // namespace evenlight
