#include "io/metadata/previews.h"

#include <algorithm>

#include "io/metadata/exif.h"
#include "io/metadata/photoshop.h"

namespace evenlight {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

void drop_from_exif(Bytes& exif) {
  const IfdReader reader(exif);
  const Ifd first = reader.first();
  const Ifd thumbnail = reader.at(first.next);
  // As a JPEG, or as one strip of pixels.
  const std::uint64_t at = reader.number(thumbnail, 513).value_or(reader.number(thumbnail, 273).value_or(0));
  const std::uint64_t size =
      reader.number(thumbnail, 514).value_or(reader.number(thumbnail, 279).value_or(0));
  if (first.next != 0) write_number(exif, first.next_at, 4, 0);

  // Maker notes hold more of them, each maker's in its own way.
  for (std::size_t start = 0; (start = find_embedded_jpeg(exif, start)) != kNone; ++start) {
    const std::size_t end = text_of(exif).find("\xFF\xD9", text_of(exif).find("\xFF\xDA", start));
    if (end == kNone) break;
    std::fill_n(&exif[start], end + 2 - start, 0);
  }
  if (at > first.next && at < exif.size() && size >= exif.size() - at) exif.resize(at);
}

void drop_from_xmp(Bytes& xmp) {
  for (const std::string name : {"xmp:Thumbnails>", "xap:Thumbnails>"}) {
    const std::size_t start = text_of(xmp).find("<" + name);
    const std::size_t end = text_of(xmp).find("</" + name, start);
    if (end != kNone) xmp.erase(xmp.begin() + start, xmp.begin() + end + name.size() + 2);
  }
}

void drop_from_photoshop(Bytes& block) {
  Bytes kept;
  for (const Resource& resource : resources_of(block)) {
    if (resource.id != 0x0409 && resource.id != 0x040C) append(kept, resource.whole);
  }
  block = std::move(kept);
}

}  // namespace

std::size_t find_embedded_jpeg(ByteSpan bytes, std::size_t from) {
  for (; (from = text_of(bytes).find("\xFF\xD8\xFF", from)) != kNone && from + 3 < bytes.size(); ++from) {
    const std::uint8_t marker = bytes[from + 3];
    if (marker == 0xDB || marker == 0xC4 || marker == 0xC0 || marker == 0xE0 || marker == 0xE1) return from;
  }
  return kNone;
}

void drop_previews(Metadata& metadata) {
  drop_from_exif(metadata.exif);
  drop_from_xmp(metadata.xmp);
  drop_from_photoshop(metadata.photoshop);
}

}  // namespace evenlight
