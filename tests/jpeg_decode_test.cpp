// The ways of decoding a JPEG on several cores, each against libjpeg's plain one.
#include "jpeg_ways.h"
#include "support.h"

namespace evenlight {
namespace {

// No whole number of blocks, and more than the bands that a relay has in hand.
constexpr int kScanWidth = 701;
constexpr int kScanHeight = 1795;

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
    Bytes file = noise_in(coding, kScanWidth, kScanHeight);
    append(file, bytes_of("\xFF\xD0 and a trailer"));
    JpegDecoder decoder(file, 1);
    decoder.start();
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
  const Bytes whole = noise_in({3, 2, 2, 44}, kScanWidth, kScanHeight);
  JpegDecoder decoder(whole, 1);
  decoder.start();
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

TEST(JpegDecode, EveryWayServesATinyPicture) {
  for (const auto& [width, height] : {std::pair(1, 1), {1, 600}, {600, 1}, {17, 17}, {3, 273}}) {
    const Bytes file = noise_in({3, 2, 2, 1}, width, height);
    for (const int shrink : {1, 8}) {
      EXPECT_EQ(decoded(file, Way::kRelay, shrink), decoded(file, Way::kPlain, shrink)) << height;
      EXPECT_EQ(decoded(file, Way::kCuts, shrink), decoded(file, Way::kPlain, shrink)) << height;
    }
  }
}

TEST(JpegDecode, RowsNeverGoIntoAPictureOfAnotherSize) {
  const Bytes file = noise_in({3, 2, 2, 0}, 16, 16);
  JpegDecoder decoder(file, 1);
  decoder.start();
  EXPECT_THAT(error_of([&] { decoder.read_rows(Image(15, 16, 3), 0, 16); }), HasSubstr("does not fit"));
  EXPECT_THAT(error_of([&] { decoder.read_rows(Image(16, 15, 3), 0, 16); }), HasSubstr("does not fit"));
}

#if LIBJPEG_TURBO_VERSION_NUMBER >= 3000000
TEST(JpegDecode, ALosslessOneIsRefusedByName) {
  const Bytes file = noise_in({.channels = 3, .across = 1, .down = 1, .is_lossless = true}, 16, 16);
  for (const Way way : {Way::kPlain, Way::kRelay})
    EXPECT_EQ(error_of([&] { decoded(file, way); }), "lossless JPEG is not supported");
}
#endif

}  // namespace
}  // namespace evenlight
