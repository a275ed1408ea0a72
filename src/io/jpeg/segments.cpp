#include "io/jpeg/segments.h"

#include <algorithm>

namespace evenlight {
namespace {

// A frame's header starts with the bits in a sample.
constexpr int kHeightAt = 1;
constexpr int kWidthAt = 3;

std::optional<Segment> frame_of(ByteSpan file) {
  using namespace marker;
  for (const Segment& segment : segments_of(file)) {
    if (segment.marker <= kLossless || segment.marker == kArithmetic ||
        segment.marker == kArithmeticProgressive)
      return segment;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ByteSpan> Segment::payload(const SegmentKind& kind) const {
  if (marker != kind.marker || !text_of(data).starts_with(kind.prefix)) return std::nullopt;
  return data.subspan(kind.prefix.size());
}

std::vector<Segment> segments_of(ByteSpan file) {
  using namespace marker;
  std::vector<Segment> segments;
  for (std::size_t at = kStartBytes.size(); segments.empty() || segments.back().marker != kScan;) {
    const int found = static_cast<int>(read_number(file, at, 2)) - (kFill << 8);
    if (found < kBaseline || found == kFill ||
        (found >= kFirstRestart && found <= kEnd)) {  // padding or junk
      ++at;
      continue;
    }
    const std::size_t size = std::max<std::size_t>(read_number(file, at + 2, 2), 2) - 2;
    segments.push_back({found, at + 4, slice(file, at + 4, size)});
    at += 4 + size;
  }
  return segments;
}

std::vector<ByteSpan> payloads_of(const std::vector<Segment>& segments, const SegmentKind& kind) {
  std::vector<ByteSpan> payloads;
  for (const Segment& segment : segments) {
    if (const auto payload = segment.payload(kind)) payloads.push_back(*payload);
  }
  return payloads;
}

std::pair<int, int> frame_size(ByteSpan file) {
  const std::optional<Segment> frame = frame_of(file);
  if (!frame) return {};
  return {read_number(frame->data, kWidthAt, 2), read_number(frame->data, kHeightAt, 2)};
}

void set_height(Bytes& file, int height) {
  if (const std::optional<Segment> frame = frame_of(file))
    write_number(file, frame->at + kHeightAt, 2, height);
}

void append_segment(Bytes& out, const SegmentKind& kind, ByteSpan payload) {
  append_number(out, 2, marker::kFill << 8 | kind.marker);
  append_number(out, 2, 2 + kind.prefix.size() + payload.size());
  append(out, bytes_of(kind.prefix));
  append(out, payload);
}

}  // namespace evenlight
