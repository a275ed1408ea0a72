// What phones and cameras put around a JPEG's picture.
#include "io/jpeg/attachments.h"
#include "io/metadata/xmp.h"
#include "support.h"

namespace evenlight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Jpeg : public InFolder {
 protected:
  static Bytes coded(const Document& document) {
    MemoryOutput memory;
    write_jpeg(document, {}, memory);
    return memory.bytes;
  }
  static Bytes packet(const std::string& properties) {
    return copy_of(bytes_of(xmp_description(properties)));
  }
  static void store_photo(const JpegDetails& details, const Metadata& metadata = {}) {
    store("in.jpg", coded({.format = Format::kJpeg,
                           .pages = {{.image = room()}},
                           .metadata = metadata,
                           .details = std::make_shared<JpegDetails>(details)}));
  }
  static std::vector<std::string> dropped(const std::string& output) {
    Photo photo = Photo::open("in.jpg");
    photo.correct(Estimator());
    return photo.save(output).dropped;
  }
  static Image ramp() {
    return paint(48, 32, [](double x, double y) { return kOnes * x * y; }, Sample::kU8, 1);
  }

  // That of an Ultra HDR JPEG, as ExifTool finds it.
  Image gain_map_of(const std::string& file) {
    return Photo::decode(bytes_of(must("exiftool -b -MPImage2 " + file))).image();
  }
  std::string figures_of(const std::string& file) {
    return must("exiftool -b -MPImage2 " + file + " | exiftool -s3 -GainMapMax -Gamma -HDRCapacityMax -");
  }
};

TEST_F(Jpeg, OneThatLacksOnlyItsEndMarkerIsWhole) {
  Photo(room(1301, 403)).save("wide.png");
  for (const std::string kind : {"", "[interlace]", "[restart-interval=3]"}) {
    must("vips copy wide.png in.jpg" + kind);
    const Bytes whole = load("in.jpg");
    const auto cut = [&](std::size_t size) { return Photo::decode(ByteSpan(whole).first(size)).image(); };
    EXPECT_EQ(largest_difference(cut(whole.size() - 2), cut(whole.size())), 0) << kind;
    for (const std::size_t size :
         {whole.size() - 9, whole.size() / 2, text_of(whole).rfind(marker::kScanBytes)})
      EXPECT_THAT(error_of([&] { cut(size); }), HasSubstr("truncated")) << kind << size;
  }
}

TEST_F(Jpeg, BothEyesOfAStereoPairAreCorrected) {
  constexpr std::uint32_t kStereo = 0x020002;
  constexpr tag::Tag kBaseline = 0xB206;
  JpegDetails eye;
  eye.mpf_attributes = {numbers_field(kBaseline, FieldType::kRational, {0.075}, Endian::kBig)};
  JpegDetails pair = eye;
  pair.kind = kStereo;
  pair.attachments = {{kStereo, coded({.format = Format::kJpeg,
                                       .pages = {{.image = room()}},
                                       .details = std::make_shared<JpegDetails>(eye)})}};
  store_photo(pair);
  EXPECT_THAT(dropped("out.jpg"), IsEmpty());
  const Image second = gain_map_of("out.jpg");
  EXPECT_EQ(largest_difference(second, Photo::open("out.jpg").image()), 0);
  EXPECT_GT(mean_difference(second, room()), 2);
  EXPECT_EQ(must("exiftool -a -ee -s3 -BaselineLength out.jpg"), "0.075\n0.075\n");
  EXPECT_THAT(dropped("out.png"), ElementsAre("further pictures"));
}

TEST_F(Jpeg, AGainMapGoesToAvifAndBackAndTurnsWithThePicture) {
  GainMap map{.alternate_headroom = 2.5};
  map.channels.fill({.most = 2.25, .gamma = 1.5});
  map.decode = ramp;
  store("in.jpg", coded({.pages = {{.image = room()}}, .gain_map = map}));
  EXPECT_EQ(must("exiftool -s3 -a -DirectoryItemSemantic in.jpg"), "Primary, GainMap\n");
  must(
      "exiftool -q -n -Orientation=6 in.jpg; evenlight correct in.jpg -o a.avif; evenlight correct a.avif -o "
      "back.jpg");
  EXPECT_EQ(figures_of("back.jpg"), "2.25\n1.5\n2.5\n");
  Image turned = ramp();
  turned.orientation = 6;
  EXPECT_LT(mean_difference(to_srgb(gain_map_of("back.jpg")), to_srgb(turned)), 2);

  EXPECT_THAT(dropped("a.png"), ElementsAre("gain map"));
  EXPECT_EQ(must("exiftool -XMP-hdrgm:all -XMP-GContainer:all a.png a.avif -q"), "");
}

TEST_F(Jpeg, ApplesGainMapBecomesTheStandardKind) {
  JpegDetails details;
  details.attachments = {
      {0, coded({.pages = {{.image = ramp()}},
                 .metadata = {
                     .xmp = packet(
                         "xmlns:g='http://ns.apple.com/HDRGainMap/1.0/' g:HDRGainMapHeadroom='4'>")}})}};
  store_photo(details);
  must("evenlight correct in.jpg -o a.avif --quality 95; evenlight correct a.avif -o back.jpg");
  EXPECT_EQ(figures_of("back.jpg"), "2\n1\n2\n");
  const double share = std::pow((ramp().row(20)[30] / 255. + 0.099) / 1.099, 1 / 0.45);
  EXPECT_NEAR(std::exp2(2 * gain_map_of("back.jpg").row(20)[30] / 255.), 1 + 3 * share, 0.03);
}

TEST_F(Jpeg, AMotionPhotosVideoStaysInJpegAndIsNamedElsewhere) {
  JpegDetails details;
  details.trailer = copy_of(bytes_of(std::string("\0\0\0\x18", 4) + "ftypmp42 and the frames"));
  store_photo(details,
              {.xmp = packet("xmlns:GCamera='http://ns.google.com/photos/1.0/camera/' GCamera:MicroVideo='1' "
                             "GCamera:MicroVideoOffset='27' GCamera:BurstID='7'>")});
  EXPECT_THAT(dropped("out.jpg"), IsEmpty());
  EXPECT_TRUE(text_of(load("out.jpg")).ends_with(text_of(details.trailer)));
  EXPECT_THAT(dropped("out.webp"), ElementsAre("motion video"));
  EXPECT_EQ(must("exiftool -q -s3 -XMP-GCamera:all out.jpg out.webp"), "1\n27\n7\n7\n");
}

TEST_F(Jpeg, ASignatureIsDroppedWithItsLinkAndNamed) {
  JpegDetails details;
  append_segment(details.other_segments, segment::kSignature, bytes_of("........jumb....jumdc2pa"));
  store_photo(
      details,
      {.xmp = packet("xmlns:dcterms='http://purl.org/dc/terms/' dcterms:provenance='self#jumbf=c2pa'>")});
  EXPECT_THAT(dropped("out.jpg"), ElementsAre("C2PA signature"));
  EXPECT_EQ(text_of(load("out.jpg")).find("c2pa"), std::string_view::npos);
}

TEST_F(Jpeg, LongXmpIsJoinedOnReadingAndSplitSoThatPlainReadersGetTheRest) {
  store("long.txt", std::string(150000, 'x'));
  store_photo({});
  must(
      "exiftool -q -XMP:Rating=4 '-XMP:Description<=long.txt' in.jpg; evenlight correct in.jpg -o a.png; "
      "evenlight correct a.png -o back.jpg");
  for (const std::string file : {"a.png", "back.jpg"}) {
    EXPECT_EQ(must("exiftool -b -Description " + file).size(), 150000U) << file;
    EXPECT_EQ(must("exiftool -s3 -Rating " + file), "4\n");
  }
  EXPECT_EQ(must("exiftool -s3 -api ExtendedXMP=0 -Rating -Description back.jpg"), "4\n");
}

}  // namespace
}  // namespace evenlight
