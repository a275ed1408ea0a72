// Other programs write the inputs, and read the outputs.
#include "colour/icc.h"
#include "support.h"

namespace evenlight {
namespace {

class Formats : public InFolder {
 protected:
  Formats() { Photo(room()).save("room.png"); }

  // As libvips shows it.
  Image shown(const std::string& file) {
    must("vips thumbnail " + file + " shown.png 10000 --size down --export-profile srgb");
    return Photo::open("shown.png").image();
  }
};

TEST_F(Formats, EveryWayToSaveAPictureGivesTheSameResult) {
  const Image wanted = corrected(room());
  for (const auto& [saved, tolerance] :
       std::vector<std::pair<std::string, double>>{{"a.png[interlace]", 0.01},
                                                   {"a.png[palette,dither=0]", 3},
                                                   {"a.jpg[Q=98,interlace]", 1.5},
                                                   {"a.tif[compression=lzw]", 0.01},
                                                   {"a.tif[tile,compression=deflate]", 0.01},
                                                   {"a.tif[bigtiff]", 0.01},
                                                   {"a.tif[compression=jpeg,Q=98]", 1.5},
                                                   {"a.webp[lossless]", 0.01},
                                                   {"a.webp[Q=98]", 5},
                                                   {"a.avif[Q=98,effort=0]", 5},
                                                   {"a.heic[Q=98]", 5}}) {
    const std::string name = saved.substr(0, saved.find('['));
    must("vips copy room.png '" + saved + "'; evenlight correct " + name +
         " -o out.png --overwrite --depth 8");
    EXPECT_LT(mean_difference(Photo::open("out.png").image(), wanted), tolerance) << saved;
  }
}

// One is decoded in two parts, and the other gives back its memory on the way.
TEST_F(Formats, LargeBaselineAndProgressiveJpegsHaveTheSamePixels) {
  Photo(room(1301, 403)).save("wide.png");
  for (const std::string quality : {"80", "95"}) {
    must("vips jpegsave wide.png a.jpg --Q " + quality + "; vips jpegsave wide.png b.jpg --interlace --Q " +
         quality);
    EXPECT_EQ(largest_difference(Photo::open("a.jpg").image(), Photo::open("b.jpg").image()), 0);
  }
}

TEST_F(Formats, EveryFormatThatIsWrittenLooksTheSame) {
  const Image wanted = corrected(room());
  for (const std::string output :
       {"a.jpg", "a.tif", "b.tif --depth 16", "a.png --depth 16", "a.webp --quality 100",
        "a.avif --quality 95", "b.avif --depth 10 --quality 95", "c.avif --depth 12 --quality 95"}) {
    must("evenlight correct room.png -o " + output);
    EXPECT_LT(mean_difference(shown(output.substr(0, output.find(' '))), wanted), 2.5) << output;
  }
}

TEST_F(Formats, DepthAndAlphaAreKept) {
  const Image image = room(96, 64, Sample::kU16, 4);
  for (int x = 0; x < 96; ++x) image.row<std::uint16_t>(9)[4 * x + 3] = 600 * x;
  for (const std::string name : {"deep.png", "deep.tif"}) {
    Photo(image).save(name);
    must("evenlight correct " + name + " -o out/");
    const Image result = Photo::open("out/" + name).image();
    EXPECT_EQ(result.sample, Sample::kU16);
    EXPECT_EQ(largest_difference(result, corrected(image)), 0);
    EXPECT_EQ(result.row<std::uint16_t>(9)[4 * 50 + 3], 30000);
  }
  for (const std::string name : {"a.webp", "a.avif"}) {
    must("evenlight correct deep.png -o " + name);
    EXPECT_NEAR(shown(name).row(9)[4 * 50 + 3], 30000 / 257., 1) << name;
  }
}

TEST_F(Formats, WideGamutIsHonouredAndKept) {
  const Image wanted = corrected(room());
  store("adobe.icc", adobe_rgb_icc());
  must("vips icc_transform room.png wide.png adobe.icc --input-profile srgb");
  for (const std::string name : {"a.jpg", "a.png", "a.tif", "a.webp", "a.avif"}) {
    must("evenlight correct wide.png --quality 100 -o " + name);
    EXPECT_EQ(copy_of(bytes_of(must("exiftool -b -ICC_Profile " + name))), adobe_rgb_icc()) << name;
    EXPECT_LT(mean_difference(shown(name), wanted), 1.5) << name;
  }
}

TEST_F(Formats, CmykBecomesRgb) {
  for (const std::string name : {"cmyk.jpg", "cmyk.tif"}) {
    must("vips icc_transform room.png " + name + "[Q=98] cmyk --input-profile srgb");
    must("evenlight correct " + name + " -o out.png --overwrite --method none");
    EXPECT_LT(mean_difference(shown("out.png"), shown(name)), 8) << name;
  }
}

TEST_F(Formats, AGreyPhotoIsCopiedByteForByte) {
  must("vips colourspace room.png grey.jpg b-w; evenlight correct grey.jpg -o out.jpg");
  EXPECT_EQ(load("out.jpg"), load("grey.jpg"));
}

TEST_F(Formats, JpegKeepsItsQualityAndSubsamplingUnlessTold) {
  const auto coding = [&](const std::string& name) {
    return must("exiftool -s3 -n -JPEGQualityEstimate -YCbCrSubSampling " + name);
  };
  Photo(room(300, 333)).save("in.jpg", {.quality = 71, .subsampling = Subsampling::k422});
  must(
      "evenlight correct in.jpg -o same.jpg; evenlight correct in.jpg -o told.jpg --quality 92 --subsampling "
      "444");
  EXPECT_EQ(coding("same.jpg"), "71\n2 1\n");
  EXPECT_EQ(coding("told.jpg"), "92\n1 1\n");
  EXPECT_LT(mean_difference(shown("told.jpg"), corrected(Photo::open("in.jpg").image())), 1.5);
}

TEST_F(Formats, MetadataTravelsAndThePictureStaysUpright) {
  must(R"(vips copy room.png in.jpg
    exiftool -q -n -Orientation=6 -Artist=Studio -DateTimeOriginal='2024:05:06 07:08:09' -GPSLatitude=48.5 \
      -XMP:Title='Küche' -IPTC:Keywords=flat in.jpg)");
  must("evenlight correct in.jpg -o wanted.png");
  const Image wanted = Photo::open("wanted.png").image();
  EXPECT_EQ(wanted.width, 64);
  for (const std::string name : {"a.jpg", "a.png", "a.tif", "a.webp", "a.avif", "a.dng"}) {
    must("evenlight correct in.jpg --quality 100 -o " + name + "; evenlight correct " + name +
         " -o back.jpg --overwrite --tint 1");
    for (const std::string& file : {name, std::string("back.jpg")}) {
      EXPECT_EQ(must("exiftool -s3 -n -Artist -DateTimeOriginal -GPSLatitude -Title " + file),
                "Studio\n2024:05:06 07:08:09\n48.5\nKüche\n")
          << name;
    }
    if (name != "a.dng") {
      EXPECT_LT(mean_difference(shown(name), wanted), 4) << name;
    }
  }
  EXPECT_EQ(must("exiftool -q -s3 -Keywords a.jpg a.png a.tif a.dng"), "flat\nflat\nflat\nflat\n");
}

TEST_F(Formats, APreviewWithTheOldColoursIsDropped) {
  must("vips copy room.png in.jpg; cp in.jpg small.jpg; exiftool -q '-ThumbnailImage<=small.jpg' in.jpg");
  EXPECT_NE(must("exiftool -b -ThumbnailImage in.jpg"), "");
  EXPECT_EQ(must("evenlight correct in.jpg -o out.jpg; exiftool -b -ThumbnailImage out.jpg"), "");
}

TEST_F(Formats, AGainMapIsKept) {
  Photo(room()).save("main.jpg");
  Photo(room(24, 16, Sample::kU8, 1)).save("map.jpg");
  const Bytes main = load("main.jpg");
  const Bytes map = load("map.jpg");
  // An MPF index with one tag, straight after the start marker.
  constexpr std::size_t kSegment = 66;
  Bytes file{0xFF, 0xD8, 0xFF, 0xE2, 0, kSegment - 2, 'M', 'P', 'F', 0, 'M', 'M', 0, 42, 0,
             0,    0,    8,    0,    1, 0xB0,         2,   0,   7};
  const std::size_t size = main.size() + kSegment;
  for (const std::size_t word :
       std::vector<std::size_t>{32, 26, 0, 0x30000, size, 0, 0, 0, map.size(), size - 10, 0})
    append_number(file, 4, word);
  append(file, ByteSpan(main).subspan(2));
  append(file, map);
  store("in.jpg", file);
  EXPECT_EQ(must("exiftool -b -MPImage2 in.jpg"), text_of(map));
  EXPECT_EQ(must("evenlight correct in.jpg -o out.jpg; exiftool -b -MPImage2 out.jpg"), text_of(map));
  EXPECT_GT(mean_difference(Photo::open("out.jpg").image(), room()), 2);
  fs::resize_file("in.jpg", file.size() - 20);
  EXPECT_THAT(error_of([] { Photo::open("in.jpg"); }), HasSubstr("truncated"));
}

TEST_F(Formats, EveryPageOfATiffIsCorrected) {
  must("vips copy room.png one.tif; tiffcp one.tif one.tif two.tif; evenlight correct two.tif -o out.tif");
  EXPECT_EQ(largest_difference(shown("out.tif[page=1]"), shown("out.tif")), 0);
  EXPECT_THAT(run("evenlight correct two.tif -o out.jpg").err, HasSubstr("2 pages"));
}

TEST_F(Formats, AnimationAndHdrAreRefusedByName) {
  must("vips copy room.png moving.webp[page-height=32]; evenlight correct room.png -o pq.avif");
  Bytes avif = load("pq.avif");
  avif.at(text_of(avif).find("nclx") + 7) = 16;
  store("pq.avif", avif);
  EXPECT_THAT(error_of([] { Photo::open("moving.webp"); }), HasSubstr("animated"));
  EXPECT_THAT(error_of([] { Photo::open("pq.avif"); }), HasSubstr("PQ"));
}

TEST_F(Formats, ATruncatedFileIsRefused) {
  must("vips copy room.png a.heic; vips copy room.png progressive.jpg[interlace]");
  for (const char* name : {"a.jpg", "a.png", "a.tif", "a.webp", "a.avif", "a.dng"}) Photo(room()).save(name);
  for (const std::string& name : files_in(".")) {
    const Bytes whole = load(name);
    for (const double share : {0., 0.01, 0.3, 0.6, 0.9}) {
      store("cut", ByteSpan(whole).first(static_cast<std::size_t>(share * std::ssize(whole))));
      EXPECT_THAT(error_of([] { Photo::open("cut"); }), testing::StartsWith("cut: ")) << name << ' ' << share;
    }
  }
}

TEST_F(Formats, AHugePictureIsRefusedFromItsHeader) {
  Photo(room()).save("huge.jpg");
  Bytes jpeg = load("huge.jpg");
  write_number(jpeg, text_of(jpeg).find("\xFF\xC0") + 5, 4, 30000 * 0x10001);
  store("huge.jpg", jpeg);
  must(
      "vips copy room.png huge.tif; tiffset -s 256 30000 huge.tif; tiffset -s 278 30000 huge.tif; tiffset -s "
      "257 30000 huge.tif");
  for (const char* name : {"huge.jpg", "huge.tif"})
    EXPECT_THAT(error_of([&] { Photo::open(name); }), HasSubstr("500 megapixels"));
}

}  // namespace
}  // namespace evenlight
