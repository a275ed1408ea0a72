// Everything in a JPEG file but its pixels.
#pragma once

#include "io/jpeg/jpeg.h"

namespace evenlight {

constexpr int kStartOfScan = 0xDA;

struct Segment {
  int marker;
  std::size_t at;  ///< Where `data` starts in the file.
  ByteSpan data;
};

/// The segments up to and including the header of the first scan.
std::vector<Segment> segments_of(ByteSpan file);

/// Fills in the metadata, the page's profile and resolution, and the details.
/// The main picture ends `end` bytes into the file.
void read_segments(ByteSpan file, std::size_t end, Metadata& metadata, Page& page, JpegDetails& details);

/// The start of a file, before its tables.
Bytes write_segments(const Document& document);

/// Appends what follows the main picture to a file that began with `start`, and fills in the sizes there.
void finish_segments(const Document& document, ByteSpan start, OutputFile& file);

}  // namespace evenlight
