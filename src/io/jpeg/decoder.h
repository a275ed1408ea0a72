// libjpeg's decompressor, with the checks that every way of decoding needs.
#pragma once

#include <algorithm>

#include "evenlight/image.h"
#include "io/jpeg/session.h"

namespace evenlight {

class JpegDecoder : public JpegSession<jpeg_decompress_struct> {
 public:
  /// Reads the header. `shrink` divides both sides.
  JpegDecoder(ByteSpan file, int shrink) {
    progress = &monitor_;
    jpeg_mem_src(this, file.data(), file.size());
    jpeg_read_header(this, TRUE);
    if (out_color_space == JCS_UNKNOWN) unsupported("the JPEG is not grey, colour or CMYK");
    scale_denom = scale_num * shrink;
    jpeg_calc_output_dimensions(this);
  }

  /// A picture of several scans is parsed whole here.
  void start() {
    jpeg_start_decompress(this);
    if (cur_comp_info[0]->quant_table == nullptr) unsupported("lossless JPEG is not supported");
  }

  void read_row(JSAMPROW row) { jpeg_read_scanlines(this, &row, 1); }

  /// Reads the next rows into those from `top` to `bottom`.
  void read_rows(const Image& image, int top, int bottom) {
    if (std::int64_t{output_width} * output_components != image.row_bytes() || bottom > image.height)
      damaged("the JPEG data does not fit its size");
    for (int y = top; y < bottom; ++y) read_row(image.row(y));
  }

  /// Returns how many bytes follow the picture.
  std::size_t finish() {
    // Some writers leave out the end marker. A file that ends within a scan has failed by now, unless its
    // coding is arithmetic, which cannot tell. One that ends between scans lacks bits of its coefficients.
    bool is_whole = arith_code == FALSE;
    for (int c = 0; c < num_components && coef_bits != nullptr; ++c)
      is_whole &= std::ranges::count(coef_bits[c], 0) == DCTSIZE2;
    jpeg_finish_decompress(this);
    if (ran_out() && !is_whole) truncated();
    return ran_out() ? 0 : src->bytes_in_buffer;
  }

 private:
  static void limit_scans(j_common_ptr info) {
    constexpr int kMostScans = 500;  // each one costs a pass over the picture
    if (reinterpret_cast<j_decompress_ptr>(info)->input_scan_number > kMostScans)
      damaged("the JPEG has over 500 scans");
  }

  jpeg_progress_mgr monitor_{.progress_monitor = limit_scans};
};

}  // namespace evenlight
