#include "io/codecs.h"

#include <algorithm>

#include "colour/icc.h"
#include "core/text.h"
#include "io/avif/avif.h"
#include "io/dng/dng.h"
#include "io/heif/heif.h"
#include "io/jpeg/jpeg.h"
#include "io/metadata/exif.h"
#include "io/metadata/previews.h"
#include "io/metadata/xmp.h"
#include "io/png/png.h"
#include "io/raw/raw.h"
#include "io/signatures.h"
#include "io/tiff/tiff.h"
#include "io/webp/webp.h"

namespace evenlight {
namespace {

// In the order in which they are tried on a file.
const std::vector<Codec>& codecs() {
  // clang-format off
  static const std::vector<Codec> table{
      {Format::kJpeg, "JPEG", {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"}, is_jpeg, read_jpeg, write_jpeg,
       {.depths = {8}, .grey = true, .orientation = true, .gain_map = true, .exif = 65527}},
      {Format::kPng, "PNG", {".png"}, is_png, read_png, write_png,
       {.depths = {8, 16}, .alpha = true, .grey = true}},
      {Format::kTiff, "TIFF", {".tif", ".tiff"}, is_tiff, read_tiff, write_tiff,
       {.depths = {8, 16, 32}, .alpha = true, .grey = true, .orientation = true, .any_channels = true,
        .pages = true}},
      {Format::kWebp, "WebP", {".webp"}, is_webp, read_webp, write_webp, 
       {.depths = {8}, .alpha = true, .iptc = false}},
      {Format::kAvif, "AVIF", {".avif"}, is_avif, read_avif, write_avif,
       {.depths = {8, 10, 12}, .alpha = true, .gain_map = true, .iptc = false}},
      {Format::kHeif, "HEIF", {".heic", ".heif", ".hif"}, is_heif, read_heif},
      {Format::kDng, "DNG", {".dng"}, nullptr, nullptr, write_dng,
       // Raw editors would take levels and a white balance from a maker note.
       {.depths = {16}, .orientation = true, .exif = 0, .linear = true}},
      {Format::kRaw, "raw",
       {".raw", ".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".erf", ".fff", ".iiq", ".k25", ".kdc", ".mef",
        ".mos", ".mrw", ".nef", ".nrw", ".orf", ".ori", ".pef", ".raf", ".rw2", ".rwl", ".sr2", ".srf", ".srw"},
       is_raw, read_raw},
  };
  // clang-format on
  return table;
}

const Codec* codec_for(const InputFile& file, const std::filesystem::path& name) {
  const Codec& raw = codec_of(Format::kRaw);
  // Only LibRaw knows most raw files. Without it, the name has to do.
  const bool named_raw = format_of_name(name) == Format::kRaw;
  if (is_tiff(file) && (holds_raw(file) || (named_raw && (!EVENLIGHT_WITH_RAW || is_raw(file))))) return &raw;
  for (const Codec& codec : codecs()) {
    if (codec.recognises != nullptr && codec.recognises(file)) return &codec;
  }
  return named_raw && !EVENLIGHT_WITH_RAW ? &raw : nullptr;
}

void set_colour_space(Page& page, ByteSpan exif) {
  Image& image = page.image;
  if (image.is_raw) return;
  const IccKind kind = kind_of_icc(page.icc);
  if (image.colours() == 1) {
    if (kind != IccKind::kGrey) page.icc.clear();
  } else if (kind == IccKind::kGrey || kind == IccKind::kCmyk) {
    page.icc.clear();  // left over from a conversion; viewers pass it over too
  }
  if (image.colours() == 3 && page.icc.empty() && says_adobe_rgb(exif)) {
    // In another format, only a profile would keep the mark from being believed.
    page.icc = page.is_marked_srgb ? srgb_icc() : adobe_rgb_icc();
    page.icc_is_implied = true;
  }
  if (const Bytes rgb = kind == IccKind::kGrey && !page.icc.empty() ? rgb_icc_of_grey(page.icc) : page.icc;
      !rgb.empty()) {
    image.space = ColourSpace::from_icc(rgb);
  } else if (image.sample == Sample::kF32) {
    image.space = ColourSpace::linear_srgb();
  }
}

bool is_full_panorama(ByteSpan packet) {
  constexpr std::string_view kPanorama = "http://ns.google.com/photos/1.0/panorama/";
  if (text_of(packet).find(kPanorama) == std::string_view::npos) return false;
  const Xmp xmp(packet);
  const auto text = [&](const char* name) { return xmp.find(kPanorama, name).value_or(XmpValue({})).text(); };
  const std::string shown = text("CroppedAreaImageWidthPixels");
  const std::string whole = text("FullPanoWidthPixels");
  return !text("ProjectionType").empty() && (shown.empty() || whole.empty() || shown == whole);
}

void settle(Document& document) {
  drop_previews(document.metadata);
  for (Page& page : document.pages) set_colour_space(page, document.metadata.exif);
  Image& first = document.pages.front().image;
  first.orientation = orientation_of(document.metadata.exif).value_or(first.orientation);
  first.wraps = is_full_panorama(document.metadata.xmp);
  std::ranges::for_each(document.views, settle);
}

}  // namespace

const Codec& codec_of(Format format) {
  for (const Codec& codec : codecs()) {
    if (codec.format == format) return codec;
  }
  invalid("there is no such format");
}

std::optional<Format> format_of_name(const std::filesystem::path& name) {
  const std::string extension = lower_case(name.extension());
  for (const Codec& codec : codecs()) {
    if (std::count(codec.extensions.begin(), codec.extensions.end(), extension) > 0) return codec.format;
  }
  return std::nullopt;
}

std::optional<Format> format_named(const std::string& name) {
  const std::optional<Format> format = format_of_name("file." + name);
  return format && codec_of(*format).write != nullptr && name.find('.') == std::string::npos ? format
                                                                                             : std::nullopt;
}

std::optional<Format> format_of_file(const std::filesystem::path& path) {
  try {
    const Codec* codec = codec_for(InputFile(path), path);
    return codec != nullptr ? std::optional(codec->format) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string extension_of(Format format) { return std::string(codec_of(format).extensions.front()); }

Format default_output(Format source) {
  return source == Format::kDng || codec_of(source).write == nullptr ? Format::kJpeg : source;
}

void check_writable(Format written, const SaveOptions& options) {
  const Codec& codec = codec_of(written);
  const std::optional<int>& depth = options.depth;
  if (options.srgb && codec.abilities.linear)
    invalid("a DNG keeps the picture's own colours, and takes no srgb");
  if (codec.write == nullptr) invalid(std::string(codec.name) + " files can be read but not written");
  const std::vector<int>& depths = codec.abilities.depths;
  if (depth && (*depth > 16 || std::count(depths.begin(), depths.end(), *depth) == 0)) {
    invalid(std::string(codec.name) + " cannot be written with a depth of " + std::to_string(*depth) +
            " bits");
  }
}

Document read_document(const std::shared_ptr<const InputFile>& file, const std::filesystem::path& name,
                       int side) {
  if (side < 1) invalid("a photo needs at least one pixel");
  const Codec* codec = codec_for(*file, name);
  if (codec == nullptr)
    unsupported("not a picture in a known format (JPEG, PNG, TIFF, WebP, AVIF, HEIF or raw)");
  Document document = codec->format == Format::kJpeg ? read_reduced_jpeg(*file, side) : codec->read(*file);
  if (Page& page = document.pages.front();
      page.raw && std::max(page.raw->crop.width, page.raw->crop.height) / 2 >= side) {
    if (std::max(page.image.width, page.image.height) < side) page.image = page.raw->reduced(side);
    page.raw = nullptr;
  }
  file->release();
  document.name = name;
  document.format = codec->format;
  document.source = file;
  document.changed = false;
  settle(document);
  return document;
}

}  // namespace evenlight
