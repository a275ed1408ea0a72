#include "parsers.h"

#include "../jpeg_ways.h"
#include "../sensor.h"
#include "colour/icc.h"
#include "core/safetensors.h"
#include "eval/table.h"
#include "io/boxes.h"
#include "io/codecs.h"
#include "io/jpeg/segments.h"
#include "io/jpeg/wrapping.h"
#include "io/metadata/exif.h"
#include "io/metadata/geometry.h"
#include "io/metadata/photoshop.h"
#include "io/metadata/previews.h"
#include "io/metadata/stale.h"
#include "io/metadata/xmp.h"
#include "io/raw/dng_tags.h"
#include "io/raw/opcodes.h"
#include "io/raw/raw.h"
#include "io/signatures.h"

namespace evenlight {
namespace {

Bytes sample_dng() {
  return dng_of([](double x, double y) { return wall(x, y); }, {}, 24, 24);
}

Bytes sample_exif() {
  Bytes block = tiff_header(Endian::kBig);
  const std::uint64_t exif =
      append_ifd(block, 0,
                 {bytes_field(tag::kDateTimeOriginal, FieldType::kText, bytes_of("2024:05:06 07:08:09")),
                  bytes_field(tag::kMakerNote, FieldType::kUndefined,
                              bytes_of("note \xFF\xD8\xFF\xDB \xFF\xDA \xFF\xD9"))},
                 Endian::kBig);
  const std::uint64_t first = append_ifd(block, 0,
                                         {number_field(tag::kOrientation, FieldType::kShort, 6, Endian::kBig),
                                          number_field(tag::kExifIfd, FieldType::kLong, exif, Endian::kBig)},
                                         Endian::kBig);
  write_number(block, kFirstIfdAt, 4, first);
  return block;
}

Bytes sample_resources() {
  Bytes block;
  add_iptc(block, Bytes{0x1C, 2, 25, 0, 1, 'k'});
  return block;
}

template <Format kFormat>
Bytes sample_file() {
  const auto details = std::make_shared<JpegDetails>();
  details->attachments.push_back({0, {0xFF, 0xD8, 0xFF, 0xD9}});
  const Document document{
      .pages = {{.image = room(24, 16), .icc = adobe_rgb_icc(), .dots_per_inch = {72, 72}}},
      .metadata = {sample_exif(), copy_of(bytes_of("<xmp:Thumbnails></xmp:Thumbnails>")), sample_resources()},
      .details = details};
  OutputFile file("sample", true);
  codec_of(kFormat).write(document, {}, file);
  file.commit();
  return load("sample");
}

Bytes sample_light() { return LightFile{random_light(2, 2, 1)}.bytes(); }

void parse_file(ByteSpan bytes) { read_document(std::make_shared<InputFile>(bytes), "file"); }

// The reader shares out only pictures that are too large for a fuzzer.
void parse_scan(ByteSpan bytes) {
  JpegDecoder decoder(bytes, 1);
  if (jpeg_has_multiple_scans(&decoder) != FALSE || 1. * decoder.image_width * decoder.image_height > 1e6)
    return;
  const int shrink = 1 << bytes.size() % 4;
  const auto outcome = [&](Way way) {
    std::string pixels;
    error_of([&] { pixels = decoded(bytes, way, shrink); });
    return pixels;
  };
  const std::string plain = outcome(Way::kPlain);
  if (outcome(Way::kRelay) != plain || outcome(Way::kCuts) != plain)
    throw std::logic_error("the ways of decoding disagree");
}

void parse_segments(ByteSpan bytes) {
  const auto details = std::make_shared<JpegDetails>();
  Document document{.pages = {{}}, .details = details};
  details->end = segments_of(bytes).back().at;
  read_wrapping(bytes, *details, document);
  start_of_jpeg(document);
}

void parse_metadata(ByteSpan bytes) {
  Metadata metadata{exif_block(bytes), copy_of(bytes), copy_of(bytes)};
  time_of(bytes);
  says_adobe_rgb(bytes);
  extract_exif(bytes);
  join_exif(bytes, bytes, bytes);
  iptc_of(bytes);
  drop_previews(metadata);
  turn_upright(metadata, 6, {.width = 3, .height = 2});
  set_size(metadata, 30, 20);
  set_colour_mark(metadata.exif, true);
  drop_balance_settings(metadata.xmp);
  merge_xmp(metadata.xmp, Xmp(bytes));
  gain_map_from_iso(bytes);
  gain_map_from_xmp(bytes);
  gain_map_from_apple(bytes, bytes, {});
}

void parse_container(ByteSpan bytes) {
  const InputFile file(bytes);
  holds_raw(file);
  metadata_of_raw(file);
  extras_in_boxes(bytes);
  static_cast<void>(DngTags(bytes).gain_table(DngTags(bytes).default_crop()));
}

void parse_shading(ByteSpan bytes) {
  for (const Opcode& opcode : opcodes_in(bytes)) {
    Image image(8, 8, 3, Sample::kF32);
    image.space = ColourSpace::linear_srgb();
    RawPicture picture{.shape = image, .demosaiced = image};
    apply_opcode(opcode, nullptr, picture);
    apply_opcode(opcode, [](int row, int column) { return row % 2 + column % 2; }, picture);
    static_cast<void>(picture.pixels({0, 0, 8, 8}));
    apply_opcode(opcode, Image(8, 8, 1, Sample::kU16));
  }
}

void correct_with(const Light& light, const ColourSpace& space) {
  static const Image kPicture = room(16, 16, Sample::kF32);
  ImageView picture = kPicture;
  picture.space = space;
  const Image result = applied(light, picture);
  if (!std::isfinite(largest_difference(result, kPicture))) throw std::logic_error("a pixel is not finite");
}

void parse_table(ByteSpan bytes) {
  store("table.csv", bytes);
  error_of([] { Table::of_numbers("table.csv", {"r", "g"}); });
  const Table table("table.csv", {"image", "r"});
  for (int row = 0; row < table.rows(); ++row) static_cast<void>(table.number(row, 1));
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> table{
      {"jpeg", {sample_file<Format::kJpeg>, parse_file}},
      {"png", {sample_file<Format::kPng>, parse_file}},
      {"tiff", {sample_file<Format::kTiff>, parse_file}},
      {"scan", {[] { return noise_in({3, 2, 2, 1}, 17, 550); }, parse_scan}},
      {"segments", {sample_file<Format::kJpeg>, parse_segments}},
      {"exif", {sample_exif, parse_metadata}},
      {"xmp",
       {[] { return xmp_packet_of({.channels = {{{.most = 2}, {}, {}}}, .alternate_headroom = 2}); },
        parse_metadata}},
      {"photoshop", {sample_resources, parse_metadata}},
      {"container", {sample_dng, parse_container}},
      {"shading", {[] { return shading_opcodes(8, 8); }, parse_shading}},
      {"icc",
       {adobe_rgb_icc,
        [](ByteSpan bytes) { correct_with(random_light(2, 2, 1), ColourSpace::from_icc(bytes)); }}},
      {"safetensors", {sample_light, [](ByteSpan bytes) { parse_safetensors(bytes); }}},
      {"light", {sample_light, [](ByteSpan bytes) { correct_with(LightFile::parse(bytes).light, {}); }}},
      {"table", {[] { return copy_of(bytes_of("image,r\r\n\"a,\"\"b\",0.5\r\n")); }, parse_table}},
      {"spot",
       {[] { return copy_of(bytes_of("40%,2.5%")); },
        [](ByteSpan bytes) { Settings().set("neutral", text_of(bytes)); }}},
  };
  return table;
}

}  // namespace evenlight
