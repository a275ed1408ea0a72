#include "samples/trust.h"

#include <torch/utils.h>

#include "samples/skin.h"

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

/// Skin of every tone has much the same hue.
Tensor has_natural_skin(const Tensor& faces) {
  const Skin skin = skin_of(wide_of_bytes(faces));
  return (skin.hue > 35) & (skin.hue < 68) & (skin.chroma > 9) & (skin.chroma < 36);
}

/// A second pass finishes what the first began. A coarse field cannot drain the colour of single objects.
Tensor without_cast(FieldNet& teacher, const Tensor& photos) {
  Tensor rgb = wide_of_bytes(photos);
  for (int pass = 0; pass < 2; ++pass) {
    const Tensor thumbnail = resample(rgb, kFieldSide);
    const Tensor input = features(thumbnail, torch::zeros({rgb.size(0)}));
    const Tensor field =
        pass == 0 ? teacher.forward(input).field : teacher.forward(input.flip(3)).field.flip(3);
    rgb = apply_field(torch::avg_pool2d(field, 4), exposure_of(thumbnail), rgb);
  }
  return bytes_of_wide(rgb);
}

/// Takes out the slight cast that is left on white walls, place by place. A network that is shown whites
/// with a cast as truth learns to stop short of white.
Tensor whitened(const Tensor& photos) {
  // How far from white a cast may lie, in log chroma: lights differ far more in warmth than in tint.
  constexpr double kWarmth = .3;
  constexpr double kTint = .17;
  constexpr std::int64_t kPlaces = 5;
  Tensor rgb = wide_of_bytes(photos);
  const Tensor y = luminance(rgb) + 1e-6;
  const Tensor unclipped = 1 - blown(rgb);
  const Tensor bright = (y / picture_mean(y)).clamp_max(1.5).square() * unclipped;
  for (int pass = 0; pass < 2; ++pass) {
    const Tensor chroma = log_chroma(rgb + .004);
    const Tensor distance = (chroma.diff(1, 1) / kWarmth).square() + (chroma.sum(1, true) / kTint).square();
    const Tensor weight = bright * (-.5 * distance.square()).exp();
    const Tensor cast = resample(weight * chroma, kPlaces) / (resample(weight, kPlaces) + .08);
    rgb *= colour_of(-stretch(cast, rgb.sizes().slice(2)) * unclipped);
  }
  return bytes_of_wide(rgb * (y / (luminance(rgb) + 1e-6)));
}

/// Corrects the indoor photos among `doubtful`, and tells which of all may now be trusted.
Tensor trusted_by(FieldNet& teacher, Pack& pack, const Tensor& doubtful) {
  const Tensor indoors = pack.kinds.index({doubtful}) == kIndoor;
  std::vector<Tensor> changes;
  std::vector<Tensor> shares;
  teacher.eval();
  for (const Tensor& part : doubtful.split(kPhotosAtOnce)) {
    const Tensor photos = pack.photos.index({part});
    const Tensor clean = without_cast(teacher, photos);
    changes.push_back((clean.to(torch::kFloat) - photos).abs().mean({1, 2, 3}));
    shares.push_back(neutral_share(clean));
    // A small change is as likely to be the teacher's error.
    const Tensor replaced = (changes.back() > 1.5) & (pack.kinds.index({part}) == kIndoor);
    pack.photos.index_put_({part}, torch::where(replaced.view({-1, 1, 1, 1}), clean, photos));
  }
  // A room that is still without whites may be one whose cast the teacher missed, and would pass that on.
  // Elsewhere, whites are often absent, so only what the teacher objects to most is dropped.
  const Tensor change = torch::cat(changes);
  return torch::where(indoors, torch::cat(shares) > .2, change <= change.quantile(.8));
}

}  // namespace

void keep_trusted_photos(Pack& pack, FieldNet* teacher) {
  if (pack.photos.size(0) == 0) return;
  const torch::NoGradGuard no_gradients;
  std::vector<Tensor> shares;
  for (const Tensor& part : pack.photos.split(kPhotosAtOnce)) shares.push_back(neutral_share(part));
  const Tensor neutral = torch::cat(shares);
  const Tensor faces = pack.kinds == kFace;
  Tensor trusted = (chance_of_outdoors(pack.kinds) == 1) | (neutral > .25) | faces;

  const Tensor doubtful = (~trusted | ((pack.kinds == kIndoor) & (neutral < .5))).nonzero().flatten();
  if (teacher != nullptr && doubtful.size(0) > 0)
    trusted.index_put_({doubtful}, trusted_by(*teacher, pack, doubtful));
  // A teacher that knows few faces would drop those that it knows least, so a rule judges them.
  if (faces.any().item<bool>()) trusted.index_put_({faces}, has_natural_skin(pack.photos.index({faces})));
  pack.repeats *= trusted;
  const Tensor indoors = (pack.kinds == kIndoor).nonzero().flatten();
  if (indoors.size(0) == 0) return;
  for (const Tensor& part : indoors.split(kPhotosAtOnce))
    pack.photos.index_put_({part}, whitened(pack.photos.index({part})));
}

}  // namespace evenlight::training
