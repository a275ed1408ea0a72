#include "io/jpeg/segments.h"

#include <lcms2_plugin.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/metadata/exif.h"
#include "io/metadata/previews.h"
#include "io/stamp.h"

namespace evenlight {
namespace {

using namespace std::string_view_literals;

struct Kind {
  int marker;
  std::string_view prefix;
};

constexpr Kind kJfif{0xE0, "JFIF\0"sv};
constexpr Kind kExif{0xE1, kExifPrefix};
constexpr Kind kXmp{0xE1, "http://ns.adobe.com/xap/1.0/\0"sv};
constexpr Kind kExtendedXmp{0xE1, "http://ns.adobe.com/xmp/extension/\0"sv};
constexpr Kind kIcc{0xE2, "ICC_PROFILE\0"sv};
constexpr Kind kMpf{0xE2, "MPF\0"sv};
constexpr Kind kPhotoshop{0xED, "Photoshop 3.0\0"sv};
constexpr Kind kStamp{0xEF, ""};
// Two kinds of preview, a signature of the old pixels, how they were coded, and an earlier stamp.
constexpr std::array<Kind, 5> kOutdated{
    {{0xE0, "JFXX"}, {0xE2, "FPXR"}, {0xEB, "JP"}, {0xEE, "Adobe"}, {kStamp.marker, kStampPrefix}}};

constexpr std::size_t kLargestSegment = 65533;
constexpr std::uint16_t kMpfEntriesTag = 0xB002;

std::optional<ByteSpan> payload(const Segment& segment, const Kind& kind) {
  if (segment.marker != kind.marker || !text_of(segment.data).starts_with(kind.prefix)) return std::nullopt;
  return segment.data.subspan(kind.prefix.size());
}

void append_segment(Bytes& out, const Kind& kind, ByteSpan data) {
  append_number(out, 2, 0xFF00 | kind.marker);
  append_number(out, 2, 2 + kind.prefix.size() + data.size());
  append(out, bytes_of(kind.prefix));
  append(out, data);
}

// `header` makes the bytes before a piece from its number, the count of pieces and its offset.
template <typename Header>
void append_pieces(Bytes& out, const Kind& kind, ByteSpan data, const Header& header) {
  const std::size_t room = kLargestSegment - kind.prefix.size() - header(0, 0, 0).size();
  for (std::size_t at = 0; at < data.size(); at += room) {
    Bytes piece = header(at / room + 1, (data.size() + room - 1) / room, at);
    append(piece, data.subspan(at, std::min(room, data.size() - at)));
    append_segment(out, kind, piece);
  }
}

// A packet too long for one segment moves to the extension, and a stub names it by its digest.
void append_xmp(Bytes& out, ByteSpan xmp) {
  if (xmp.size() + kXmp.prefix.size() <= kLargestSegment) return append_segment(out, kXmp, xmp);
  cmsProfileID digest{};
  cmsHANDLE md5 = cmsMD5alloc(nullptr);
  cmsMD5add(md5, xmp.data(), static_cast<cmsUInt32Number>(xmp.size()));
  cmsMD5finish(&digest, md5);
  std::string name;
  for (const std::uint8_t byte : digest.ID8)
    name += {"0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
  append_segment(out, kXmp,
                 bytes_of("<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF "
                          "xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
                          "<rdf:Description rdf:about='' xmlns:xmpNote='http://ns.adobe.com/xmp/note/' "
                          "xmpNote:HasExtendedXMP='" +
                          name + "'/></rdf:RDF></x:xmpmeta>"));
  append_pieces(out, kExtendedXmp, xmp, [&](std::size_t /*number*/, std::size_t /*count*/, std::size_t at) {
    Bytes header = copy_of(bytes_of(name));
    append_number(header, 4, xmp.size());
    append_number(header, 4, at);
    return header;
  });
}

// Returns where the last indexed picture ends.
std::size_t read_attachments(ByteSpan file, ByteSpan index, std::size_t end, JpegDetails& details) {
  const IfdReader reader(index);
  const Ifd ifd = reader.first();
  const IfdEntry* list = ifd.find(kMpfEntriesTag);
  for (std::size_t entry = 16; list != nullptr && entry + 16 <= list->value.size(); entry += 16) {
    const auto word = [&](int i) { return read_number(list->value, entry + 4 * i, 4, reader.endian()); };
    const std::size_t at = (index.data() - file.data()) + word(2);
    // Editors often keep the index and drop the pictures.
    if (at < end || at >= file.size() || !text_of(file).substr(at).starts_with("\xFF\xD8")) continue;
    const bool is_preview = (word(0) >> 16 & 0xFF) == 1;
    if (at + word(1) > file.size()) {
      if (!is_preview && !text_of(file).ends_with("\xFF\xD9")) truncated();
      continue;
    }
    end = at + word(1);
    if (!is_preview)
      details.attachments.push_back(
          {static_cast<std::uint32_t>(word(0)), copy_of(file.subspan(at, word(1)))});
  }
  return end;
}

// Offsets count from the start of the index, which lies `at` bytes into the file.
Bytes mpf_index(const std::vector<JpegAttachment>& attachments, std::size_t at, std::size_t main_size) {
  Bytes list;
  const auto add = [&](std::uint64_t kind, std::uint64_t size, std::uint64_t offset) {
    for (const std::uint64_t word : {kind, size, offset, std::uint64_t{0}}) append_number(list, 4, word);
  };
  add(0x030000, main_size, 0);
  std::size_t offset = main_size - at;
  for (const auto& [kind, bytes] : attachments) {
    add(kind, bytes.size(), offset);
    offset += bytes.size();
  }
  Bytes index = tiff_header(Endian::kBig);
  write_number(index, kFirstIfdAt, 4, index.size());
  append_ifd(index, 0,
             {bytes_field(0xB000, FieldType::kUndefined, bytes_of("0100")),
              number_field(0xB001, FieldType::kLong, attachments.size() + 1, Endian::kBig),
              bytes_field(kMpfEntriesTag, FieldType::kUndefined, list)},
             Endian::kBig);
  return index;
}

}  // namespace

std::vector<Segment> segments_of(ByteSpan file) {
  std::vector<Segment> segments;
  for (std::size_t at = 2; segments.empty() || segments.back().marker != kStartOfScan;) {
    const int marker = static_cast<int>(read_number(file, at, 2)) - 0xFF00;
    if (marker < 0xC0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD9)) {  // padding or junk
      ++at;
      continue;
    }
    const std::size_t size = std::max<std::size_t>(read_number(file, at + 2, 2), 2) - 2;
    segments.push_back({marker, at + 4, slice(file, at + 4, size)});
    at += 4 + size;
  }
  return segments;
}

void read_segments(ByteSpan file, std::size_t end, Metadata& metadata, Page& page, JpegDetails& details) {
  std::map<int, ByteSpan> icc;
  int preview_marker = 0;  // a maker's preview may run on through several segments
  for (const Segment& segment : segments_of(file)) {
    if (segment.marker < 0xE0) continue;
    if (const auto jfif = payload(segment, kJfif)) {
      details.has_jfif = true;
      const int unit = jfif->size() >= 7 ? (*jfif)[2] : 0;
      for (int i = 0; i < 2 && unit != 0; ++i) {
        page.dots_per_inch[i] =
            static_cast<double>(read_number(*jfif, 3 + 2 * i, 2)) * (unit == 2 ? 2.54 : 1);
      }
    } else if (const auto exif = payload(segment, kExif)) {
      if (metadata.exif.empty()) metadata.exif = copy_of(*exif);
    } else if (const auto xmp = payload(segment, kXmp); xmp && metadata.xmp.empty()) {
      metadata.xmp = copy_of(*xmp);
    } else if (const auto piece = payload(segment, kIcc)) {
      if (piece->size() > 2) icc.emplace(piece->front(), piece->subspan(2));
    } else if (const auto resources = payload(segment, kPhotoshop)) {
      append(metadata.photoshop, *resources);
    } else if (const auto index = payload(segment, kMpf)) {
      end = read_attachments(file, *index, end, details);
    } else if (segment.marker == preview_marker ||
               find_embedded_jpeg(segment.data) != std::string_view::npos) {
      preview_marker = segment.marker;
    } else if (std::none_of(kOutdated.begin(), kOutdated.end(),
                            [&](const Kind& kind) { return payload(segment, kind); })) {
      append_segment(details.other_segments, {segment.marker, ""}, segment.data);
    }
  }
  for (const auto& [number, piece] : icc) append(page.icc, piece);

  const ByteSpan trailer = file.subspan(end);
  const bool is_listed = text_of(metadata.xmp).find("Container:Directory") != std::string_view::npos;
  const bool is_preview = find_embedded_jpeg(trailer.first(std::min<std::size_t>(trailer.size(), 1024))) !=
                              std::string_view::npos &&
                          !text_of(trailer).ends_with("SEFT");  // Samsung's own index
  if (is_listed || !is_preview) details.trailer = copy_of(trailer);
}

Bytes write_segments(const Document& document) {
  const Page& page = document.pages.front();
  const Metadata& metadata = document.metadata;
  const auto& details = document.details_or_default<JpegDetails>();
  Bytes out{0xFF, 0xD8};
  if (!details.is_rgb && (details.has_jfif || metadata.exif.empty())) {
    Bytes jfif{1, 1, static_cast<std::uint8_t>(page.dots_per_inch[0] > 0 ? 1 : 0)};
    for (const double dots : page.dots_per_inch)
      append_number(jfif, 2, std::lround(std::clamp(dots, 1., 65535.)));
    append_number(jfif, 2, 0);
    append_segment(out, kJfif, jfif);
  }
  if (!metadata.exif.empty()) {
    constexpr std::size_t kRoom = kLargestSegment - kExifPrefix.size();
    const Bytes exif = metadata.exif.size() <= kRoom ? metadata.exif : extract_exif(metadata.exif, kRoom);
    if (exif.size() > kRoom)
      throw Error(Error::Code::kTooLarge, "the EXIF data is over the 64 KB that JPEG can hold");
    append_segment(out, kExif, exif);
  }
  if (!document.stamp.empty()) append_segment(out, kStamp, bytes_of(document.stamp + size_suffix(0)));
  if (!metadata.xmp.empty()) append_xmp(out, metadata.xmp);
  if (!page.icc_is_implied) {
    append_pieces(out, kIcc, page.icc, [](std::size_t number, std::size_t count, std::size_t /*at*/) {
      if (count > 255)
        throw Error(Error::Code::kTooLarge, "the colour profile is over the 16 MB that JPEG can hold");
      return Bytes{static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(count)};
    });
  }
  append_pieces(out, kPhotoshop, metadata.photoshop, [](auto... /*unused*/) { return Bytes(); });
  append(out, details.other_segments);
  if (!details.attachments.empty()) append_segment(out, kMpf, mpf_index(details.attachments, 0, 0));
  return out;
}

void finish_segments(const Document& document, ByteSpan start, OutputFile& file) {
  const auto& details = document.details_or_default<JpegDetails>();
  if (!details.attachments.empty()) {
    const std::size_t at = start.size() - mpf_index(details.attachments, 0, 0).size();
    file.write_at(at, mpf_index(details.attachments, at, file.size()));
  }
  for (const JpegAttachment& attachment : details.attachments) file.write(attachment.bytes);
  file.write(details.trailer);
  if (!document.stamp.empty()) {
    file.write_at(text_of(start).find(document.stamp + size_suffix(0)) + document.stamp.size(),
                  bytes_of(size_suffix(file.size())));
  }
}

}  // namespace evenlight
