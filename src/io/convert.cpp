#include "io/convert.h"

#include <algorithm>

#include "colour/icc.h"
#include "colour/profile.h"
#include "colour/transfer.h"
#include "core/parallel.h"
#include "image/samples.h"

namespace evenlight {
namespace {

Bytes icc_with_srgb_curve(const Profile& profile) {
  Chromaticities primaries = kSrgbPrimaries;
  const Mat3 corners = transpose(kWideToXyz * profile.to_wide());
  for (int i = 0; i < 6; ++i) primaries[i] = corners[i / 2][i % 2] / dot(corners[i / 2], kOnes);
  return make_icc("The source's primaries with the sRGB curve", primaries, {});
}

float unit(float value) { return value > 0 ? std::min(value, 1.F) : 0; }

template <typename From, typename To>
void convert_row(const ImageView& from, const ImageView& to, bool add_curve, const From* in, To* out) {
  const auto store = [](float value) {
    return static_cast<To>(value * kWhite<To> + (std::is_integral_v<To> ? 0.5F : 0));
  };
  const int colours = from.colours();
  const bool has_alpha = from.has_alpha();
  const bool keeps_alpha = to.has_alpha();
  for (int x = 0; x < from.width; ++x, in += from.channels, out += to.channels) {
    const float alpha = has_alpha ? unit(in[colours] / kWhite<From>) : 1;
    const float scale =
        (has_alpha && from.alpha == Alpha::kPremultiplied ? 1 / std::max(alpha, 1e-6F) : 1) / kWhite<From>;
    for (int c = 0; c < to.colours(); ++c) {
      float value = unit(in[colours == 1 ? 0 : c] * scale);
      if (add_curve) value = static_cast<float>(linear_to_srgb(value));
      out[c] = store(keeps_alpha ? value : 1 + (value - 1) * alpha);
    }
    if (keeps_alpha) out[to.colours()] = store(alpha);
  }
}

}  // namespace

Page fitted(const Page& page, const Abilities& abilities, Sample sample) {
  const Image& from = page.image;
  const int channels = from.colours() + (from.has_alpha() && abilities.alpha ? 1 : 0);
  const bool plain = channels == from.channels && (!from.has_alpha() || from.alpha == Alpha::kStraight);
  if (sample == from.sample && (plain || abilities.any_channels)) return page;

  Page result = page;
  Image& to = result.image = Image(from.width, from.height, channels, sample);
  to.orientation = from.orientation;
  // Linear values need all their bits: with fewer, shadows would band.
  const bool add_curve = sample < from.sample && from.space.profile().curve(1).kind() == Curve::Kind::kLinear;
  if (add_curve && !page.icc.empty()) {
    result.icc = from.colours() == 3 ? icc_with_srgb_curve(from.space.profile()) : Bytes();
    result.icc_is_implied = false;
  }
  with_type(from.sample, [&]<typename From>(From) {
    with_type(sample, [&]<typename To>(To) {
      parallel_for(from.height,
                   [&](int y) { convert_row(from, to, add_curve, from.row<From>(y), to.row<To>(y)); });
    });
  });
  return result;
}

}  // namespace evenlight
