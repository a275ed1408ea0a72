#include "samples/trust.h"

#include <torch/utils.h>

namespace evenlight::training {
namespace {

constexpr std::int64_t kPhotosAtOnce = 32;

/// How much of the brighter, unclipped part of each photo is colourless.
Tensor neutral_share(const Tensor& photos) {
  const Tensor rgb = wide_of_bytes(photos);
  const Tensor y = luminance(rgb);
  const Tensor peak = rgb.amax(1, true);
  const Tensor bright = (y > std::get<0>(y.flatten(1).median(1)).view({-1, 1, 1, 1})) & (peak < .93);
  return (bright & (peak < 1.13 * rgb.amin(1, true))).sum({1, 2, 3}) / (bright.sum({1, 2, 3}) + 50);
}

/// A second pass finishes what the first began. A coarse field cannot drain the colour of single objects.
Tensor without_cast(FieldNet& teacher, const Tensor& photos) {
  Tensor rgb = wide_of_bytes(photos);
  for (int pass = 0; pass < 2; ++pass) {
    const Tensor thumbnail = resample(rgb, kFieldSide);
    const Tensor input = features(thumbnail, torch::zeros({rgb.size(0)}));
    const Tensor field = pass == 0 ? teacher.forward(input) : teacher.forward(input.flip(3)).flip(3);
    rgb = apply_field(torch::avg_pool2d(field, 4), exposure_of(thumbnail), rgb);
  }
  return bytes_of_wide(rgb);
}

}  // namespace

void keep_trusted_photos(Pack& pack, FieldNet* teacher) {
  if (pack.photos.size(0) == 0) return;
  const torch::NoGradGuard no_gradients;
  std::vector<Tensor> shares;
  for (const Tensor& part : pack.photos.split(kPhotosAtOnce)) shares.push_back(neutral_share(part));
  const Tensor neutral = torch::cat(shares);
  Tensor trusted = (pack.outdoors == 1) | (neutral > .25);

  const Tensor doubtful = ((pack.outdoors < 1) & (neutral < .6)).nonzero().flatten();
  if (teacher != nullptr && doubtful.size(0) > 0) {
    teacher->eval();
    Tensor moved = torch::zeros_like(neutral);
    for (const Tensor& part : doubtful.split(kPhotosAtOnce)) {
      const Tensor photos = pack.photos.index({part});
      const Tensor clean = without_cast(*teacher, photos);
      const Tensor change = (clean.to(torch::kFloat) - photos).abs().mean({1, 2, 3});
      // A small change is as likely to be the teacher's error.
      const Tensor changed = change > 1.5 + 3 * pack.outdoors.index({part});
      pack.photos.index_put_({part}, torch::where(changed.view({-1, 1, 1, 1}), clean, photos));
      moved.index_put_({part}, change);
    }
    trusted |= moved <= moved.index({doubtful}).quantile(.85);
  }
  pack.repeats *= trusted;
}

}  // namespace evenlight::training
