#include "io/codecs.h"

#include <algorithm>

#include "colour/icc.h"
#include "io/jpeg/jpeg.h"
#include "io/metadata/exif.h"
#include "io/metadata/previews.h"
#include "io/png/png.h"
#include "io/tiff/tiff.h"

namespace evenlight {
namespace {

const std::vector<Codec>& codecs() {
  static const std::vector<Codec> table{
      {Format::kJpeg,
       "JPEG",
       {".jpg", ".jpeg", ".jpe", ".jfif"},
       is_jpeg,
       read_jpeg,
       write_jpeg,
       {Sample::kU8, false}},
      {Format::kPng, "PNG", {".png"}, is_png, read_png, write_png, {Sample::kU16, true}},
      {Format::kTiff,
       "TIFF",
       {".tif", ".tiff"},
       is_tiff,
       read_tiff,
       write_tiff,
       {Sample::kF32, true, true, true}},
  };
  return table;
}

void set_colour_space(Page& page, ByteSpan exif) {
  Image& image = page.image;
  const IccKind kind = kind_of_icc(page.icc);
  if (image.colours() == 1) {
    if (kind != IccKind::kGrey) page.icc.clear();
  } else if (kind == IccKind::kGrey || kind == IccKind::kCmyk) {
    page.icc.clear();  // left over from a conversion; viewers pass it over too
  }
  if (image.colours() == 3 && page.icc.empty() && says_adobe_rgb(exif)) {
    page.icc = adobe_rgb_icc();
    page.icc_is_implied = true;
  }
  if (image.colours() == 3 && !page.icc.empty()) {
    image.space = ColourSpace::from_icc(page.icc);
  } else if (image.sample == Sample::kF32) {
    image.space = ColourSpace::linear_srgb();
  }
}

}  // namespace

const Codec& codec_of(Format format) {
  for (const Codec& codec : codecs()) {
    if (codec.format == format) return codec;
  }
  invalid("there is no such format");
}

std::optional<Format> format_of_name(const std::filesystem::path& name) {
  std::string extension = name.extension();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  for (const Codec& codec : codecs()) {
    if (std::count(codec.extensions.begin(), codec.extensions.end(), extension) > 0) return codec.format;
  }
  return std::nullopt;
}

std::string extension_of(Format format) { return std::string(codec_of(format).extensions.front()); }

Document read_document(const std::shared_ptr<const InputFile>& file) {
  std::string names;
  for (const Codec& codec : codecs()) {
    names += (names.empty() ? "" : ", ") + std::string(codec.name);
    if (!codec.recognises(*file)) continue;
    Document document = codec.read(*file);
    file->release();
    document.format = codec.format;
    document.source = file;
    document.changed = false;
    drop_previews(document.metadata);
    for (Page& page : document.pages) set_colour_space(page, document.metadata.exif);
    Image& first = document.pages.front().image;
    first.orientation = orientation_of(document.metadata.exif).value_or(first.orientation);
    return document;
  }
  unsupported("not a picture in a known format (" + names + ")");
}

}  // namespace evenlight
