#include "io/jpeg/restarts.h"

#include <numeric>

#include "core/parallel.h"
#include "io/jpeg/segments.h"

namespace evenlight {
namespace {

// Where the data goes on after the next marker, if that is a restart marker and anything follows it.
std::optional<std::size_t> after_restart(ByteSpan file, std::size_t at) {
  const std::string_view text = text_of(file.first(file.size() - 2));
  while ((at = text.find(static_cast<char>(marker::kFill), at)) != std::string_view::npos) {
    const int next = file[++at];
    if (next >= marker::kFirstRestart && next <= marker::kLastRestart) return at + 1;
    if (next != 0 && next != marker::kFill) break;
  }
  return std::nullopt;
}

}  // namespace

std::vector<JpegCut> cuts_of(ByteSpan file, const JpegDecoder& decoder) {
  std::vector<JpegCut> cuts{{0, file.size() - decoder.src->bytes_in_buffer}};
  const int interval = static_cast<int>(decoder.restart_interval);
  if (interval == 0) return cuts;
  const int row_height = decoder.max_v_samp_factor * DCTSIZE;
  const int rows = static_cast<int>(decoder.total_iMCU_rows);
  // A grey picture's MCU is one block, whatever its sampling factors say.
  const int in_row =
      static_cast<int>(decoder.MCUs_per_row) * (decoder.num_components == 1 ? decoder.max_v_samp_factor : 1);
  // A cut needs the start of a row, where the markers' numbers also start again.
  const int round = marker::kRestarts * interval;
  const int period = round / std::gcd(round, in_row);
  const int step = pieces_of(std::max(rows / (4 * core_count()), 16), period) * period;

  std::optional<std::size_t> at = cuts.front().at;
  for (int row = step; row + 1 < rows; row += step) {
    for (int i = 0; at && i < step * in_row / interval; ++i) at = after_restart(file, *at);
    if (!at) break;  // the last part's decoder will tell what is wrong
    cuts.push_back({row * row_height, *at});
  }
  return cuts;
}

std::size_t decode_from_cuts(ByteSpan file, int shrink, const std::vector<JpegCut>& cuts,
                             const Image& image) {
  std::size_t left = 0;
  parallel_for(static_cast<int>(cuts.size()), [&](int part) {
    const JpegCut& cut = cuts[part];
    Bytes header = copy_of(file.first(cuts.front().at));
    set_height(header, frame_size(header).second - cut.row);
    JpegDecoder decoder(header, shrink);
    jpeg_mem_src(&decoder, file.data() + cut.at, file.size() - cut.at);
    decoder.start();

    // Colour in a part's first rows is interpolated from the row above, so they are left to the part before.
    const int overlap = decoder.max_v_samp_factor;
    const int spoilt = part == 0 ? 0 : overlap;
    Bytes unused(image.row_bytes());
    for (int y = 0; y < spoilt; ++y) decoder.read_row(unused.data());
    const bool is_last = &cut == &cuts.back();
    decoder.read_rows(image, cut.row / shrink + spoilt,
                      is_last ? image.height : cuts[part + 1].row / shrink + overlap);
    if (is_last) left = decoder.finish();
  });
  return left;
}

}  // namespace evenlight
