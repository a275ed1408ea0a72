// JPEGs in any coding, and each way of decoding them, whatever their size and the number of cores.
#pragma once

#include <random>

#include "io/jpeg/relay.h"
#include "io/jpeg/restarts.h"

namespace evenlight {

struct Coding {
  int channels, across, down;
  int interval;  // between restart markers, in MCUs
  bool is_arithmetic = false;
  bool is_lossless = false;
};

inline Bytes noise_in(const Coding& coding, int width, int height) {
  JpegSession<jpeg_compress_struct> info;
  Bytes file(std::size_t{4} * (width + 32) * (height + 32));
  unsigned char* start = file.data();
  unsigned long size = file.size();
  jpeg_mem_dest(&info, &start, &size);
  info.image_width = width;
  info.image_height = height;
  info.input_components = coding.channels;
  info.in_color_space = coding.channels == 1 ? JCS_GRAYSCALE : coding.channels == 3 ? JCS_RGB : JCS_CMYK;
  jpeg_set_defaults(&info);
  info.comp_info[0].h_samp_factor = coding.across;
  info.comp_info[0].v_samp_factor = coding.down;
  info.restart_interval = coding.interval;
  info.arith_code = coding.is_arithmetic ? TRUE : FALSE;
#if LIBJPEG_TURBO_VERSION_NUMBER >= 3000000
  if (coding.is_lossless) jpeg_enable_lossless(&info, 1, 0);
#endif
  jpeg_start_compress(&info, TRUE);
  std::minstd_rand random;
  Bytes noise(1 << 16);
  for (std::uint8_t& value : noise) value = 96 + random() % 64;
  for (int y = 0; y < height; ++y) {
    JSAMPROW row = &noise[random() % (noise.size() - 4 * width)];
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  file.resize(size);
  return file;
}

enum class Way : std::uint8_t { kPlain, kRelay, kCuts };

/// The pixels, and then how many bytes follow the picture.
inline std::string decoded(ByteSpan file, Way way, int shrink = 1) {
  JpegDecoder decoder(file, shrink);
  decoder.start();
  const Image image(decoder.output_width, decoder.output_height, decoder.num_components);
  if (way == Way::kPlain) decoder.read_rows(image, 0, image.height);
  const std::size_t left = way == Way::kPlain ? decoder.finish()
                           : way == Way::kRelay
                               ? decode_in_relay(file, shrink, image)
                               : decode_from_cuts(file, shrink, cuts_of(file, decoder), image);
  return std::string(text_of({image.row(0), image.row(image.height)})) + std::to_string(left);
}

}  // namespace evenlight
