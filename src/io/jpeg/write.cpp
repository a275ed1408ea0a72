// Bands of the picture are encoded in parallel, as JPEGs of their own with a restart marker after
// each row of blocks. Their scans, one after the other, are the scan of the whole picture.
#include <algorithm>

#include "core/parallel.h"
#include "io/jpeg/attachments.h"
#include "io/jpeg/session.h"
#include "io/jpeg/wrapping.h"

namespace evenlight {
namespace {

using Encoder = JpegSession<jpeg_compress_struct>;

constexpr int kDefaultQuality = 95;

struct Sink : jpeg_destination_mgr {
  Bytes bytes;

  explicit Sink(std::size_t size) : jpeg_destination_mgr{}, bytes(size) {
    next_output_byte = bytes.data();
    free_in_buffer = size;
    init_destination = term_destination = [](j_compress_ptr /*info*/) {};
    empty_output_buffer = [](j_compress_ptr info) -> boolean {
      auto& self = *static_cast<Sink*>(info->dest);
      self.free_in_buffer = self.bytes.size();
      self.bytes.resize(2 * self.free_in_buffer);
      self.next_output_byte = &self.bytes[self.free_in_buffer];
      return TRUE;
    };
  }
};

void keep_quantisation(Encoder& info, const std::vector<JpegComponent>& components) {
  for (int c = 0; c < info.num_components; ++c) {
    const bool shared = c == 2 && components[2].quantisation == components[1].quantisation;
    info.comp_info[c].quant_tbl_no = shared ? 1 : c;
    const std::vector<unsigned> table(components[c].quantisation.begin(), components[c].quantisation.end());
    if (!shared) jpeg_add_quant_table(&info, c, table.data(), 100, FALSE);
  }
}

void set_up(Encoder& info, const Image& image, const JpegDetails& details, const SaveOptions& options) {
  info.image_width = image.width;
  info.input_components = image.channels;
  info.in_color_space = image.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&info);
  if (details.is_rgb) jpeg_set_colorspace(&info, JCS_RGB);
  info.write_JFIF_header = FALSE;
  info.restart_in_rows = 1;

  const bool has_source = std::ssize(details.components) == info.num_components;
  const int quality = options.quality.value_or(kDefaultQuality);
  jpeg_set_quality(&info, quality, TRUE);
  if (has_source && !options.quality) keep_quantisation(info, details.components);
  if (image.channels == 1) return;
  if (has_source && !options.subsampling) {
    for (int c = 0; c < 3; ++c) {
      info.comp_info[c].h_samp_factor = details.components[c].across;
      info.comp_info[c].v_samp_factor = details.components[c].down;
    }
  } else {
    const Subsampling subsampling = subsampling_at(quality, options);
    info.comp_info[0].h_samp_factor = subsampling == Subsampling::k444 ? 1 : 2;
    info.comp_info[0].v_samp_factor = subsampling == Subsampling::k420 ? 2 : 1;
  }
}

Bytes encode_band(Encoder& info, const Image& image, int top, int height) {
  Sink destination(image.row_bytes() * height / 8 + 4096);
  info.dest = &destination;
  info.image_height = height;
  jpeg_start_compress(&info, TRUE);
  std::vector<JSAMPROW> rows(height);
  for (int y = 0; y < height; ++y) rows[y] = image.row(top + y);
  jpeg_write_scanlines(&info, rows.data(), height);
  jpeg_finish_compress(&info);
  destination.bytes.resize(destination.bytes.size() - destination.free_in_buffer);
  return std::move(destination.bytes);
}

void encode(const Image& image, const JpegDetails& details, const SaveOptions& options, Output& file) {
  if (std::max(image.width, image.height) > JPEG_MAX_DIMENSION) {
    throw Error(Error::Code::kTooLarge, "a JPEG is at most 65500 pixels long");
  }
  Encoder probe;
  set_up(probe, image, details, options);
  int band_rows = 0;  // so that the markers of each band count round once
  for (const jpeg_component_info& component : std::span(probe.comp_info, probe.num_components)) {
    band_rows = std::max(band_rows, marker::kRestarts * DCTSIZE * component.v_samp_factor);
  }
  const int bands = pieces_of(image.height, band_rows);

  const auto make = [&](int band) {
    Encoder info;
    set_up(info, image, details, options);
    const int top = band * band_rows;
    Bytes bytes = encode_band(info, image, top, std::min(band_rows, image.height - top));
    if (band + 1 < bands) bytes.back() = marker::kLastRestart;  // in place of the end marker
    set_height(bytes, image.height);
    return bytes;
  };
  parallel_in_order(bands, make, [&](int band, const Bytes& bytes) {
    const Segment scan = segments_of(bytes).back();
    file.write(ByteSpan(bytes).subspan(band == 0 ? 2 : scan.at + scan.data.size()));
  });
}

void copy_coded_pixels(ByteSpan source, Output& file) {
  const std::vector<Segment> segments = segments_of(source);
  Bytes tables;
  for (const Segment& each : segments) {
    if (each.marker < marker::app(0) || each.payload(segment::kColourCoding))
      append_segment(tables, {each.marker, ""}, each.data);
  }
  file.write(tables);
  file.write(source.subspan(segments.back().at + segments.back().data.size()));
  if (!text_of(source).ends_with(marker::kEndBytes)) file.write(bytes_of(marker::kEndBytes));
}

}  // namespace

Bytes lossless_jpeg([[maybe_unused]] const Image& image) {
#if LIBJPEG_TURBO_VERSION_NUMBER >= 3000000
  constexpr int kFromTheLeft = 1;  // the one predictor that every raw editor knows
  Encoder info;
  Sink destination(image.row_bytes() * image.height);
  info.dest = &destination;
  info.image_width = image.width;
  info.image_height = image.height;
  info.input_components = image.channels;
  info.in_color_space = JCS_UNKNOWN;
  info.data_precision = 16;
  jpeg_set_defaults(&info);
  info.data_precision = 16;
  jpeg_enable_lossless(&info, kFromTheLeft, 0);
  jpeg_start_compress(&info, TRUE);
  std::vector<J16SAMPROW> rows(image.height);
  for (int y = 0; y < image.height; ++y) rows[y] = image.row<J16SAMPLE>(y);
  jpeg16_write_scanlines(&info, rows.data(), image.height);
  jpeg_finish_compress(&info);
  destination.bytes.resize(destination.bytes.size() - destination.free_in_buffer);
  return std::move(destination.bytes);
#else
  return {};
#endif
}

void write_jpeg(const Document& document, const SaveOptions& options, Output& file) {
  const Document ready = with_attachments(document, options);
  const auto& details = ready.details_or_default<JpegDetails>();
  const Bytes start = start_of_jpeg(ready);
  file.write(start);
  if (ready.source && !ready.changed && ready.keeps_attachments && details.end > 0 && !options.srgb &&
      !options.quality && !options.subsampling) {
    copy_coded_pixels(ready.source->bytes().first(details.end), file);
  } else {
    encode(ready.pages.front().image, details, options, file);
  }
  finish_jpeg(ready, start, file);
}

}  // namespace evenlight
