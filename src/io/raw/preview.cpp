// A camera's own rendering of a shot tells how bright its maker meant it: sensors keep different headrooms,
// and some modes underexpose by a stop or more. Each frame of a bracket follows its own, so the steps stay.
#include <cmath>

#include "evenlight/preview.h"
#include "io/jpeg/jpeg.h"
#include "io/raw/libraw.h"

namespace evenlight {
namespace {

constexpr int kSide = 96;
constexpr double kMostStops = 4;
// A small JPEG tells no finer, and a DNG of ours must come back as bright as it was written.
constexpr double kLeastStops = 0.04;

// The mean of roots of the luminance, which is close to lightness.
double lightness_of(const ImageView& image) {
  const Scene scene(image);
  double sum = 0;
  for (const Average& cell : scene.thumbnail().values) sum += std::sqrt(luminance(cell.colour));
  return sum / static_cast<double>(scene.thumbnail().values.size());
}

std::optional<double> lightness_of_preview(LibRaw& raw) {
  const libraw_thumbnail_list_t& list = raw.imgdata.thumbs_list;
  std::vector<std::pair<unsigned, int>> by_size(list.thumbcount);
  for (int i = 0; i < list.thumbcount; ++i) by_size[i] = {list.thumblist[i].tlength, i};
  std::ranges::sort(by_size);
  for (const auto& [size, index] : by_size) {
    if (raw.unpack_thumb_ex(index) != LIBRAW_SUCCESS) continue;
    const libraw_thumbnail_t& preview = raw.imgdata.thumbnail;
    const ByteSpan bytes(reinterpret_cast<const std::uint8_t*>(preview.thumb), preview.tlength);
    try {
      if (preview.tformat == LIBRAW_THUMBNAIL_JPEG)
        return lightness_of(read_reduced_jpeg(InputFile(bytes), kSide).pages.front().image);
      if (preview.tformat == LIBRAW_THUMBNAIL_BITMAP &&
          bytes.size() >= std::size_t{3} * preview.twidth * preview.theight)
        return lightness_of({bytes.data(), preview.twidth, preview.theight});
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the picture itself is whole
    }
  }
  return std::nullopt;
}

}  // namespace

float gain_to_preview(LibRaw& raw, const Image& small) {
  const std::optional<double> wanted = lightness_of_preview(raw);
  // A blank preview is a placeholder.
  if (!wanted || *wanted < 0.004 || *wanted > 0.995) return 1;
  const Image shot = shrink(small, kSide);
  apply(Light::uniform(shot.as_shot), shot, shot.row(0));
  const Image trial = Image::like(shot);
  double stops = 0;
  for (double step = kMostStops / 2; step > 0.005; step /= 2) {  // NOLINT(bugprone-float-loop-counter)
    std::ranges::transform(shot.row<float>(0), shot.row<float>(shot.height), trial.row<float>(0),
                           [gain = std::exp2(stops)](float value) { return value * gain; });
    stops += lightness_of(to_srgb(trial)) < *wanted ? step : -step;
  }
  return std::abs(stops) < kLeastStops ? 1 : static_cast<float>(std::exp2(stops));
}

}  // namespace evenlight
