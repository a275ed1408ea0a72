// The segments that a JPEG file starts with.
#pragma once

#include <optional>

#include "core/bytes.h"
#include "io/jpeg_markers.h"

namespace evenlight {

constexpr std::size_t kLargestSegment = 65533;

/// Many kinds share a marker, and tell themselves apart by their first bytes.
struct SegmentKind {
  int marker;
  std::string_view prefix;

  template <std::size_t kSize>
  constexpr SegmentKind(int marker, const char (&prefix)[kSize])
      : marker(marker), prefix(prefix, kSize - 1) {}

  /// The most that one segment holds after the prefix.
  [[nodiscard]] constexpr std::size_t room() const { return kLargestSegment - prefix.size(); }
};

namespace segment {
constexpr SegmentKind kJfif{marker::app(0), "JFIF\0"};
constexpr SegmentKind kJfifPreview{marker::app(0), "JFXX"};
constexpr SegmentKind kExif{marker::app(1), "Exif\0\0"};
constexpr SegmentKind kXmp{marker::app(1), "http://ns.adobe.com/xap/1.0/\0"};
constexpr SegmentKind kExtendedXmp{marker::app(1), "http://ns.adobe.com/xmp/extension/\0"};
constexpr SegmentKind kIcc{marker::app(2), "ICC_PROFILE\0"};
constexpr SegmentKind kMpf{marker::app(2), "MPF\0"};
constexpr SegmentKind kGainMap{marker::app(2), "urn:iso:std:iso:ts:21496:-1\0"};
constexpr SegmentKind kFlashPixPreview{marker::app(2), "FPXR"};
constexpr SegmentKind kSignature{marker::app(11), "JP"};
constexpr SegmentKind kPhotoshop{marker::app(13), "Photoshop 3.0\0"};
constexpr SegmentKind kColourCoding{marker::app(14), "Adobe"};
constexpr SegmentKind kStamp{marker::app(15), "evenlight "};
}  // namespace segment

struct Segment {
  int marker;
  std::size_t at;  ///< Where `data` starts in the file.
  ByteSpan data;

  /// What follows the prefix, if it is of this kind.
  [[nodiscard]] std::optional<ByteSpan> payload(const SegmentKind& kind) const;
};

/// The segments up to and including the header of the first scan.
std::vector<Segment> segments_of(ByteSpan file);

/// The payloads of those of one kind.
std::vector<ByteSpan> payloads_of(const std::vector<Segment>& segments, const SegmentKind& kind);

/// The picture's width and height, or zeros if no frame comes before the first scan.
std::pair<int, int> frame_size(ByteSpan file);
void set_height(Bytes& file, int height);

void append_segment(Bytes& out, const SegmentKind& kind, ByteSpan payload);

/// For data that takes several segments. `header` makes the bytes before a piece from its number, the count
/// of pieces and its offset.
template <typename Header>
void append_pieces(Bytes& out, const SegmentKind& kind, ByteSpan data, const Header& header) {
  const std::size_t room = kind.room() - header(0, 0, 0).size();
  for (std::size_t at = 0; at < data.size(); at += room) {
    Bytes piece = header(at / room + 1, (data.size() + room - 1) / room, at);
    append(piece, data.subspan(at, std::min(room, data.size() - at)));
    append_segment(out, kind, piece);
  }
}

}  // namespace evenlight
