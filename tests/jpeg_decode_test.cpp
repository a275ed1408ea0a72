// The ways of decoding a JPEG on several cores, each against libjpeg's plain one.
#include <random>

#include "io/jpeg/relay.h"
#include "io/jpeg/restarts.h"
#include "support.h"

namespace evenlight {
namespace {

// No whole number of blocks, and more than the bands that a relay has in hand.
constexpr int kWidth = 701;
constexpr int kHeight = 1795;

struct Coding {
  int channels, across, down;
  int interval;  // between restart markers, in MCUs
  bool is_arithmetic = false;
};

Bytes noise_in(const Coding& coding) {
  JpegSession<jpeg_compress_struct> info;
  Bytes file(4 * kWidth * kHeight);
  unsigned char* start = file.data();
  unsigned long size = file.size();
  jpeg_mem_dest(&info, &start, &size);
  info.image_width = kWidth;
  info.image_height = kHeight;
  info.input_components = coding.channels;
  info.in_color_space = coding.channels == 1 ? JCS_GRAYSCALE : coding.channels == 3 ? JCS_RGB : JCS_CMYK;
  jpeg_set_defaults(&info);
  info.comp_info[0].h_samp_factor = coding.across;
  info.comp_info[0].v_samp_factor = coding.down;
  info.restart_interval = coding.interval;
  info.arith_code = coding.is_arithmetic ? TRUE : FALSE;
  jpeg_start_compress(&info, TRUE);
  std::minstd_rand random;
  Bytes noise(1 << 16);
  for (std::uint8_t& value : noise) value = 96 + random() % 64;
  for (int y = 0; y < kHeight; ++y) {
    JSAMPROW row = &noise[random() % (noise.size() - 4 * kWidth)];
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  file.resize(size);
  return file;
}

enum class Way : std::uint8_t { kPlain, kRelay, kCuts };

// The pixels, and then how many bytes follow the picture.
std::string decoded(ByteSpan file, Way way, int shrink = 1) {
  JpegDecoder decoder(file, shrink);
  jpeg_start_decompress(&decoder);
  const Image image(decoder.output_width, decoder.output_height, decoder.num_components);
  if (way == Way::kPlain) decoder.read_rows(image, 0, image.height);
  const std::size_t left = way == Way::kPlain ? decoder.finish()
                           : way == Way::kRelay
                               ? decode_in_relay(file, shrink, image)
                               : decode_from_cuts(file, shrink, cuts_of(file, decoder), image);
  return std::string(text_of({image.row(0), image.row(image.height)})) + std::to_string(left);
}

TEST(JpegDecode, EveryWayGivesTheSamePixelsAndEnd) {
  int number = 0;
  for (const Coding& coding : std::vector<Coding>{{3, 2, 2, 0},
                                                  {3, 2, 2, 44},
                                                  {3, 2, 2, 3},
                                                  {3, 2, 1, 88},
                                                  {3, 1, 2, 1},
                                                  {3, 1, 1, 4},
                                                  {3, 4, 2, 22},
                                                  {3, 1, 4, 11},
                                                  {1, 1, 1, 88},
                                                  {1, 2, 2, 88},
                                                  {4, 2, 2, 2},
                                                  {3, 2, 2, 44, true}}) {
    SCOPED_TRACE(number++);
#ifndef C_ARITH_CODING_SUPPORTED
    if (coding.is_arithmetic) continue;
#endif
    Bytes file = noise_in(coding);
    append(file, bytes_of("\xFF\xD0 and a trailer"));
    JpegDecoder decoder(file, 1);
    jpeg_start_decompress(&decoder);
    EXPECT_EQ(cuts_of(file, decoder).size() > 2, coding.interval > 0);
    for (const int shrink : {1, 2, 4, 8}) {
      const std::string plain = decoded(file, Way::kPlain, shrink);
      EXPECT_TRUE(plain.ends_with("16"));
      EXPECT_TRUE(decoded(file, Way::kRelay, shrink) == plain) << shrink;
      EXPECT_TRUE(decoded(file, Way::kCuts, shrink) == plain) << shrink;
    }
  }
}

TEST(JpegDecode, EveryWayGivesTheSameErrorForADamagedFile) {
  const Bytes whole = noise_in({3, 2, 2, 44});
  JpegDecoder decoder(whole, 1);
  jpeg_start_decompress(&decoder);
  const std::vector<JpegCut> cuts = cuts_of(whole, decoder);
  const auto expect_error = [](const Bytes& file, const std::string& word) {
    const std::string plain = error_of([&] { decoded(file, Way::kPlain); });
    EXPECT_THAT(plain, HasSubstr(word));
    EXPECT_EQ(error_of([&] { decoded(file, Way::kRelay); }), plain);
    EXPECT_THAT(error_of([&] { decoded(file, Way::kCuts); }), HasSubstr(word));
  };
  for (const std::size_t at : {cuts[1].at, cuts.back().at}) {
    for (const int offset : {-500, -2, -1, 0, 1, 2, 500})
      expect_error(copy_of(ByteSpan(whole).first(at + offset)), "truncated");
    for (const int code : {0, JPEG_RST0 + 3, JPEG_EOI}) {
      Bytes renumbered = whole;
      renumbered[at - 1] = code;
      expect_error(renumbered, "damaged");
    }
    Bytes gapped = whole;
    gapped.erase(gapped.begin() + at + 100, gapped.begin() + at + 900);
    expect_error(gapped, "damaged");
  }
}

}  // namespace
}  // namespace evenlight
