// A scan can only be parsed from its start, but that is just half of the work. So one decompressor parses
// bands into coefficients, and another, a band behind, makes pixels of them. Both run in libjpeg's buffered
// mode, in which they ask the memory manager for each row of coefficients, and that gives both the same few
// bands.
#include "io/jpeg/relay.h"

#include <cstring>
#include <deque>

#include "core/parallel.h"
#include "core/system/system.h"
#include "io/jpeg/decoder.h"

namespace evenlight {
namespace {

constexpr int kSmallestPage = 4096;
constexpr int kBandsInHand = 4;
constexpr int kBandPixels = 50000;  // few enough for their coefficients to stay in a core's cache

// The last rows of blocks of one component.
class Ring {
 public:
  Ring(JDIMENSION width, JDIMENSION height)
      : row_bytes_(width * sizeof(JBLOCK)), memory_(allocate_large(row_bytes_ * height)), rows_(height) {
    for (std::size_t y = 0; y < height; ++y)
      rows_[y] = reinterpret_cast<JBLOCKROW>(memory_.get() + y * row_bytes_);
  }

  JBLOCKARRAY rows(JDIMENSION top) { return &rows_[top % rows_.size()]; }

  /// The parser writes only the coefficients that are not 0.
  void clear(int band) {
    const std::size_t size = row_bytes_ * rows_.size() / kBandsInHand;
    std::memset(memory_.get() + band % kBandsInHand * size, 0, size);
  }

 private:
  std::size_t row_bytes_;
  std::shared_ptr<std::uint8_t> memory_;
  std::vector<JBLOCKROW> rows_;
};

// Starts a decompressor whose arrays of coefficients are these rings. The first one makes them.
class RingUser : public JpegDecoder {
 public:
  RingUser(ByteSpan file, int shrink, std::deque<Ring>& rings) : JpegDecoder(file, shrink), rings_(rings) {
    client_data = this;
    mem->request_virt_barray = request;
    mem->access_virt_barray = access;
    buffered_image = TRUE;
    start();
  }

  /// A band's height, in rows of MCUs. A small picture gets enough bands to go round the rings too.
  [[nodiscard]] int band_rows() const {
    return std::min(pieces_of(kBandPixels, static_cast<int>(image_width) * max_v_samp_factor * DCTSIZE),
                    pieces_of(static_cast<int>(total_iMCU_rows), 2 * kBandsInHand));
  }

 private:
  static jvirt_barray_ptr request(j_common_ptr info, int /*pool*/, boolean /*zeroed*/, JDIMENSION width,
                                  JDIMENSION /*height*/, JDIMENSION rows_at_once) {
    auto& self = *static_cast<RingUser*>(info->client_data);
    if (self.taken_ == self.rings_.size())
      self.rings_.emplace_back(width, kBandsInHand * self.band_rows() * rows_at_once);
    return reinterpret_cast<jvirt_barray_ptr>(&self.rings_[self.taken_++]);
  }

  static JBLOCKARRAY access(j_common_ptr /*info*/, jvirt_barray_ptr ring, JDIMENSION top,
                            JDIMENSION /*count*/, boolean /*writes*/) {
    return reinterpret_cast<Ring*>(ring)->rows(top);
  }

  std::deque<Ring>& rings_;
  std::size_t taken_ = 0;
};

}  // namespace

std::size_t decode_in_relay(ByteSpan file, int shrink, const Image& image) {
  std::deque<Ring> rings;
  RingUser parser(file, shrink, rings);
  RingUser painter(file, shrink, rings);
  jpeg_start_output(&painter, 1);
  const int rows = static_cast<int>(parser.total_iMCU_rows);
  const int band_rows = parser.band_rows();
  const auto end_of = [&](int band) -> JDIMENSION { return std::min(rows, (band + 1) * band_rows); };

  const auto parse = [&](int band) {
    while (parser.input_iMCU_row < end_of(band)) jpeg_consume_input(&parser);
  };
  // Neither decompressor should wait while the system hands out the pixels' pages.
  const int band_height = band_rows * parser.max_v_samp_factor * DCTSIZE / shrink;
  const auto touch = [&](int band) {
    const std::span pixels(image.row(band * band_height),
                           image.row(std::min(image.height, (band + 1) * band_height)));
    for (std::size_t i = 0; i < pixels.size(); i += kSmallestPage) pixels[i] = 0;
  };
  const auto paint = [&](int band) {
    painter.input_iMCU_row = end_of(band);  // or it would parse them itself
    while (painter.output_iMCU_row < end_of(band))
      painter.read_row(image.row(static_cast<int>(painter.output_scanline)));
    for (Ring& ring : rings) ring.clear(band);
  };
  parallel_in_steps(pieces_of(rows, band_rows), kBandsInHand, parse, touch, paint);
  painter.read_rows(image, static_cast<int>(painter.output_scanline), image.height);
  return parser.finish();
}

}  // namespace evenlight
