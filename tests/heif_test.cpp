// HEIF as phones lay it out. No program at hand writes that, so these tests put a coded tile in boxes of
// their own.
#include "image/ycbcr.h"
#include "io/gain_map.h"
#include "io/metadata/ifd.h"
#include "support.h"

namespace evenlight {
namespace {

using namespace std::string_literals;

std::string number(int size, std::uint64_t value) {
  Bytes bytes;
  append_number(bytes, size, value);
  return std::string(text_of(bytes));
}

std::string box(const std::string& type, const std::string& contents) {
  return number(4, 8 + contents.size()) + type + contents;
}

std::string full_box(const std::string& type, const std::string& contents, int version = 0) {
  return box(type, number(1, version) + number(3, 0) + contents);
}

std::string contents_of(const std::string& type, const Bytes& file) {
  const std::size_t at = text_of(file).find(type) - 4;
  return std::string(text_of(slice(file, at + 8, read_number(file, at, 4) - 8)));
}

class Container {
 public:
  /// Returns the item's number. The first is the primary picture.
  int add(const std::string& type, const std::string& data, const std::vector<std::string>& properties = {}) {
    const std::string item = number(2, ++items_);
    infos_ += full_box("infe", item + number(2, 0) + type + '\0', 2);
    if (data_.find(data) == std::string::npos) data_ += data;
    places_ += item + number(2, 1) + number(2, 0) + number(2, 1);  // one extent, in idat
    places_ += number(4, data_.find(data)) + number(4, data.size());
    uses_ += item + number(1, properties.size());
    for (const std::string& property : properties) {
      properties_ += property;
      uses_ += number(2, ++property_count_);
    }
    return items_;
  }

  void refer(const std::string& type, int from, const std::vector<int>& to) {
    std::string contents = number(2, from) + number(2, to.size());
    for (const int item : to) contents += number(2, item);
    references_ += box(type, contents);
  }

  [[nodiscard]] std::string file() const {
    const std::string wide_indices = number(4, 1);
    return box("ftyp", "heic\0\0\0\0mif1heictmap"s) +
           full_box("meta", full_box("hdlr", number(4, 0) + "pict" + std::string(13, '\0')) +
                                full_box("pitm", number(2, 1)) +
                                full_box("iinf", number(2, items_) + infos_) + full_box("iref", references_) +
                                box("iprp", box("ipco", properties_) +
                                                box("ipma", wide_indices + number(4, items_) + uses_)) +
                                full_box("iloc", "\x44\0"s + number(2, items_) + places_, 1) +
                                box("idat", data_));
  }

 private:
  int items_ = 0;
  int property_count_ = 0;
  std::string infos_, places_, uses_, properties_, references_, data_;
};

class Heif : public InFolder {
 protected:
  static std::string size(int width, int height) {
    return full_box("ispe", number(4, width) + number(4, height));
  }

  // Adds a picture that repeats one square tile.
  int add_grid(const Image& tile, int across, int down, std::vector<std::string> properties = {}) {
    Photo(tile).save("tile.png", {.overwrite = true});
    must("vips copy tile.png tile.heic[Q=80,keep=none,bitdepth=" +
         std::to_string(tile.sample == Sample::kU8 ? 8 : 10) + "]");
    const Bytes coded = load("tile.heic");
    const int side = tile.width;
    properties.insert(properties.begin(), size(side * across, side * down));
    const int grid = container_.add("grid",
                                    number(2, 0) + number(1, down - 1) + number(1, across - 1) +
                                        number(2, side * across) + number(2, side * down),
                                    properties);
    std::vector<int> tiles(across * down);
    for (int& item : tiles) {
      item = container_.add("hvc1", contents_of("mdat", coded),
                            {box("hvcC", contents_of("hvcC", coded)), size(side, side)});
    }
    container_.refer("dimg", grid, tiles);
    return grid;
  }

  Photo open() {
    store("a.heic", container_.file());
    return Photo::open("a.heic");
  }

  Container container_;
};

// Since iOS 18 a tone-mapped picture joins the photo to its gain map, and shares the photo's EXIF.
TEST_F(Heif, OpensAnIphonesLayoutWithItsExif) {
  const Image tile = room(64, 64);
  const int photo = add_grid(tile, 1, 1);
  const int gain_map = add_grid(paint(64, 64, [](double, double) { return kOnes; }), 1, 1,
                                {full_box("auxC", "urn:com:apple:photo:2020:aux:hdrgainmap\0"s)});
  const int tone_mapped = container_.add("tmap", std::string(62, '\0'), {size(64, 64)});
  const int exif = container_.add("Exif", "\0\0\0\0MM\0*\0\0\0\x08\0\1\x01\x10\0\2\0\0\0\4Pro\0\0\0\0\0"s);
  container_.refer("dimg", tone_mapped, {photo, gain_map});
  container_.refer("auxl", gain_map, {photo, tone_mapped});
  container_.refer("cdsc", exif, {photo, tone_mapped});
  const Photo opened = open();
  EXPECT_LT(mean_difference(opened.image(), tile), 4);
  opened.save("out.jpg");
  EXPECT_EQ(must("exiftool -s3 -Model out.jpg"), "Pro\n");
}

TEST_F(Heif, TurnsAndMirrorsAtAnyDepth) {
  for (const Sample sample : {Sample::kU8, Sample::kU16}) {
    for (const auto& [steps, orientation] : std::vector<std::pair<std::vector<std::string>, int>>{
             {{box("imir", "\1")}, 2},
             {{box("irot", "\3")}, 6},
             {{box("irot", "\1"), box("imir", "\0"s)}, 5}}) {
      container_ = {};
      Image tile = room(64, 64, sample);
      add_grid(tile, 1, 1, steps);
      tile.orientation = orientation;
      EXPECT_LT(mean_difference(open().image(), to_srgb(tile)), 4) << orientation;
    }
  }
}

TEST_F(Heif, TurnsEachTileIntoItsPlace) {
  const Image tile = room(128, 128);
  const auto cropped_to = [](int width, int height) {
    std::string ratios;
    for (const int value : {width, height, 0, 0}) ratios += number(4, value) + number(4, 1);
    return box("clap", ratios);
  };
  add_grid(tile, 3, 2, {cropped_to(300, 150)});
  const Image stored = open().image();
  ASSERT_EQ(stored.width, 300);
  for (int quarters = 1; quarters < 4; ++quarters) {
    container_ = {};
    add_grid(tile, 3, 2, {cropped_to(300, 150), box("irot", number(1, quarters))});
    const Image turned = open().image();
    ASSERT_EQ(turned.width, quarters == 2 ? 300 : 150);
    int misplaced = 0;
    for (int y = 0; y < turned.height; ++y) {
      for (int x = 0; x < turned.width; ++x) {
        const auto [column, row] = stored_place(x, y, 300, 150, orientation_of(quarters, Mirror::kNone));
        misplaced += codes_at(turned, x, y) != codes_at(stored, column, row) ? 1 : 0;
      }
    }
    EXPECT_EQ(misplaced, 0) << quarters;
  }
}

TEST_F(Heif, KeepsAStandardGainMap) {
  GainMap map{.alternate_headroom = 2};
  map.channels.fill({.most = 1.75});
  const int photo = add_grid(room(64, 64), 2, 1, {box("irot", "\3")});
  const int pixels = add_grid(paint(64, 64, [](double x, double /*y*/) { return kOnes * x; }), 1, 1);
  container_.refer("dimg",
                   container_.add("tmap", '\0' + std::string(text_of(iso_block_of(map))), {size(128, 64)}),
                   {photo, pixels});
  EXPECT_THAT(open().save("out.jpg").dropped, testing::IsEmpty());
  EXPECT_EQ(must("exiftool -b -MPImage2 out.jpg | tee map.jpg | exiftool -s3 -GainMapMax -"), "1.75\n");
  EXPECT_GT(codes_at(Photo::open("map.jpg").image(), 5, 60)[1], 0.9)
      << "the bright side has turned to the bottom";
}

TEST_F(Heif, KeepsApplesGainMapAndNamesItsDepthMap) {
  const Image grey = paint(64, 64, [](double /*x*/, double /*y*/) { return kOnes; });
  const int photo = add_grid(room(64, 64), 1, 1);
  for (const std::string kind : {"urn:com:apple:photo:2020:aux:hdrgainmap", "urn:mpeg:hevc:2015:auxid:2"})
    container_.refer("auxl", add_grid(grey, 1, 1, {full_box("auxC", kind + '\0')}), {photo});
  // A headroom of 1.5 and no gain stand for three stops.
  Bytes note = copy_of(bytes_of("Apple iOS\0\0\1MM"s));
  append_ifd(note, 0, {numbers_field(33, FieldType::kSignedRational, {1.5}, Endian::kBig)}, Endian::kBig);
  Bytes exif = tiff_header(Endian::kBig);
  const std::uint64_t child =
      append_ifd(exif, 0, {bytes_field(tag::kMakerNote, FieldType::kUndefined, note)}, Endian::kBig);
  append_first_ifd(exif, {number_field(tag::kExifIfd, FieldType::kLong, child, Endian::kBig)}, Endian::kBig);
  container_.refer("cdsc", container_.add("Exif", number(4, 0) + std::string(text_of(exif))), {photo});
  EXPECT_THAT(open().save("out.jpg").dropped, testing::ElementsAre("depth map"));
  EXPECT_EQ(must("exiftool -b -MPImage2 out.jpg | exiftool -s3 -GainMapMax -"), "3\n");
}

TEST(Ycbcr, GreyAndColourInVideosRangeReachBlackAndWhite) {
  const std::array<std::uint16_t, 4> luma{64, 940, 502, 326};
  const std::array<std::uint16_t, 2> blue{512, 361};
  const std::array<std::uint16_t, 2> red{512, 960};
  const auto plane = [](const auto& codes) {
    return CodedPlane{reinterpret_cast<const std::uint8_t*>(codes.data()), 0, static_cast<int>(codes.size()),
                      1, 10};
  };
  const Image grey(3, 1, 1, Sample::kU16);
  Ycbcr{plane(luma), {}, {}, {}, 6, false}.convert(0, 0, grey, {0, 0, 3, 1});
  EXPECT_THAT(std::span(grey.row<std::uint16_t>(0), 3),
              testing::ElementsAre(0, 65535, testing::AnyOf(32767, 32768)));
  const Image colour(3, 1, 3, Sample::kU16);
  Ycbcr{plane(luma), plane(blue), plane(red), {}, 6, false}.convert(1, 0, colour, {0, 0, 3, 1});
  EXPECT_EQ(codes_at(colour, 0, 0), kOnes);
  EXPECT_LT(angle(codes_at(colour, 2, 0), {1, 0, 0}), 0.2);
}

TEST_F(Heif, OpensOverAThousandTilesWithPropertiesOfTheirOwn) {
  const Image tile = room(64, 64);
  add_grid(tile, 40, 30);
  const Photo photo = open();
  ASSERT_EQ(photo.image().width, 40 * 64);
  ImageView last = photo.image();
  last.data = photo.image().at(39 * 64, 29 * 64);
  last.stride = photo.image().row_bytes();
  last.width = last.height = 64;
  EXPECT_LT(mean_difference(last, tile), 4);
}

TEST_F(Heif, OpensTwoHundredMegapixels) {
  const Image tile = paint(2048, 2048, [](double, double) { return Vec3{0.5, 0.3, 0.1}; });
  add_grid(tile, 8, 6);
  const Photo photo = open();
  ASSERT_EQ(photo.image().width, 16384);
  EXPECT_LT(angle(codes_at(photo.image(), 16383, 12287), codes_at(tile, 0, 0)), 1);
}

}  // namespace
}  // namespace evenlight
