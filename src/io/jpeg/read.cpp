#include <bit>
#include <climits>
#include <utility>

#include "image/checks.h"
#include "image/cmyk.h"
#include "io/jpeg/decode.h"
#include "io/jpeg/segments.h"
#include "io/jpeg/wrapping.h"

namespace evenlight {
namespace {

// `pixels` counts those of the file's pictures so far.
Document read_picture(ByteSpan file, std::int64_t& pixels, int side = INT_MAX) {
  const std::pair<int, int> size = frame_size(file);
  // libjpeg refuses sides over 65500 with a vaguer message.
  if (size != std::pair(0, 0)) check_size(size.first, size.second);
  const int shrink =
      static_cast<int>(std::bit_floor<unsigned>(std::clamp(std::max(size.first, size.second) / side, 1, 8)));
  const auto details = std::make_shared<JpegDetails>();
  Document document{
      .format = Format::kJpeg, .pages = {{.image = decode_jpeg(file, *details, shrink)}}, .details = details};
  Page& page = document.pages.front();
  if (shrink > 1) page.full_size = size;
  const bool is_view = pixels > 0;
  count_pixels(page.image, pixels);
  read_wrapping(file, *details, document);
  if (page.image.channels == 4) {
    page.image = rgb_of_cmyk(page.image, true, page.icc);
    details->end = 0;
  }
  for (JpegAttachment& attachment : details->attachments) {
    if (is_view) attachment.view = -1;
    if (attachment.view >= 0)
      document.views.push_back(read_picture(std::exchange(attachment.bytes, {}), pixels));
  }
  return document;
}

}  // namespace

Document read_jpeg(const InputFile& file) { return read_reduced_jpeg(file, INT_MAX); }

Document read_reduced_jpeg(const InputFile& file, int side) {
  std::int64_t pixels = 0;
  return read_picture(file.bytes(), pixels, side);
}

}  // namespace evenlight
