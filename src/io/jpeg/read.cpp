#include <algorithm>

#include "colour/icc.h"
#include "image/checks.h"
#include "io/jpeg/segments.h"
#include "io/jpeg/session.h"

namespace evenlight {
namespace {

constexpr int kMostScans = 500;  // each one costs a pass over the picture

// libjpeg refuses sides over 65500 with a vaguer message.
void check_header(ByteSpan file) {
  for (const Segment& segment : segments_of(file)) {
    if (segment.marker > 0xC2) continue;
    check_size(static_cast<int>(read_number(segment.data, 3, 2)),
               static_cast<int>(read_number(segment.data, 1, 2)));
  }
}

void limit_scans(j_common_ptr info) {
  if (reinterpret_cast<j_decompress_ptr>(info)->input_scan_number > kMostScans)
    damaged("the JPEG has over 500 scans");
}

std::vector<JpegComponent> components_of(const jpeg_decompress_struct& info) {
  std::vector<JpegComponent> components;
  for (const jpeg_component_info& from : std::span(info.comp_info, std::min(info.num_components, 3))) {
    if (from.quant_table == nullptr) damaged("the JPEG data lacks a colour channel");
    components.push_back({from.h_samp_factor, from.v_samp_factor, {}});
    std::copy_n(from.quant_table->quantval, DCTSIZE2, components.back().quantisation.begin());
  }
  return components;
}

}  // namespace

bool is_jpeg(const InputFile& file) { return text_of(file.bytes()).starts_with("\xFF\xD8"); }

Document read_jpeg(const InputFile& file) {
  const ByteSpan bytes = file.bytes();
  check_header(bytes);
  JpegSession<jpeg_decompress_struct> info;
  jpeg_progress_mgr progress{.progress_monitor = limit_scans};
  info.progress = &progress;
  jpeg_mem_src(&info, bytes.data(), bytes.size());
  jpeg_read_header(&info, TRUE);
  if (info.out_color_space == JCS_UNKNOWN) unsupported("the JPEG is not grey, colour or CMYK");
  Page page{.image = Image(static_cast<int>(info.image_width), static_cast<int>(info.image_height),
                           info.num_components)};

  jpeg_start_decompress(&info);
  std::vector<JSAMPROW> rows(page.image.height);
  for (int y = 0; y < page.image.height; ++y) rows[y] = page.image.row(y);
  while (info.output_scanline < info.output_height) {
    jpeg_read_scanlines(&info, &rows[info.output_scanline], info.output_height - info.output_scanline);
  }
  const auto details = std::make_shared<JpegDetails>();
  details->components = components_of(info);
  details->is_rgb = info.jpeg_color_space == JCS_RGB;
  jpeg_finish_decompress(&info);

  Document document{.details = details};
  read_segments(bytes, bytes.size() - info.src->bytes_in_buffer, document.metadata, page, *details);
  if (info.out_color_space == JCS_CMYK) page.image = rgb_of_cmyk(page.image, true, page.icc);
  document.pages.push_back(std::move(page));
  return document;
}

}  // namespace evenlight
