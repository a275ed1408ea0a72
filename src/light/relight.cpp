#include "light/relight.h"

#include "image/colour_space.h"
#include "image/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/relight.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "light/settle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {

// Several short loops, since one long chain of dependent steps would leave the processor waiting.
// Red, green and blue are Rec. 2020's shares of the luminance here, so that their sum is the luminance.
void relight(const Relighting& picture, const GainRows& gains, float down, Span& span) {
  const int count = span.count;
  alignas(64) Plane luminance;
  alignas(64) Plane brightness;
  alignas(64) std::array<Plane, 2> own;    // red and blue
  alignas(64) std::array<Plane, 2> moved;  // the logarithms of their gains, then the gains, then the changes

  const Rgb to_luminance = all_rgb(picture.to_luminance);
  const Rgb to_red = all_rgb(picture.to_red);
  const Rgb to_blue = all_rgb(picture.to_blue);
  const F mean = all(picture.mean_luminance);
  const F tiny = all(kTiny);
  for (int x = 0; x < count; x += kLanes) {
    const Rgb in = load_rgb(span.rgb, x);
    const F y = larger(dot(in, to_luminance), tiny);
    store(y, &luminance[x]);
    store(larger(dot(in, to_red), tiny), &own[0][x]);
    store(larger(dot(in, to_blue), tiny), &own[1][x]);
    store((y - mean) / (y + mean), &brightness[x]);
  }

  const F share = all(down);
  for (int x = 0; x < count; x += kLanes) {
    const F t = load(&brightness[x]);
    const auto term = [&](int k) HWY_ATTR {
      return hn::MulAdd(load(&gains.to_lower[k][x]), share, load(&gains.upper[k][x]));
    };
    for (int c = 0; c < 2; ++c)
      store(hn::MulAdd(hn::MulAdd(term(4 + c), t, term(2 + c)), t, term(c)), &moved[c][x]);
  }
  for (int x = 0; x < count; x += kLanes) {
    const F red = power_of_two(load(&moved[0][x]));
    const F blue = power_of_two(load(&moved[1][x]));
    store(red, &moved[0][x]);
    store(blue, &moved[1][x]);
  }

  for (int x = 0; x < count; x += kLanes) {
    const F red = load(&own[0][x]);
    const F blue = load(&own[1][x]);
    const F red_gain = load(&moved[0][x]);
    const F blue_gain = load(&moved[1][x]);
    // A sensor's noise can make green negative. It counts as none, or the sum could reach zero.
    const F green = larger(load(&luminance[x]) - (red + blue), tiny);
    const F restoring = (green + red + blue) / hn::MulAdd(blue, blue_gain, hn::MulAdd(red, red_gain, green));
    store(hn::MulSub(red * red_gain, restoring, red), &moved[0][x]);
    store(hn::MulSub(blue * blue_gain, restoring, blue), &moved[1][x]);
  }

  const Rgb from_red = all_rgb(picture.from_red);
  const Rgb from_blue = all_rgb(picture.from_blue);
  const float clip = picture.clip;
  for (int x = 0; x < count; x += kLanes) {
    const Rgb in = load_rgb(span.rgb, x);
    const Rgb out = scaled_plus(from_red, load(&moved[0][x]), scaled_plus(from_blue, load(&moved[1][x]), in));
    store_rgb(settle(in, out, load(&luminance[x]), clip), span.rgb, x);
  }
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {

constexpr float kNever = 1e6F * kLargestValue;  // no value gets near it, and it is still finite

Relighting::Relighting(const ImageView& image, double mean_luminance)
    : mean_luminance(static_cast<float>(mean_luminance)),
      clip(image.is_raw ? kNever : std::min(image.clip, kNever)) {
  const auto floats = [](const Vec3& v) {
    return Triple{static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
  };
  const Mat3 to_shares = diagonal(kWideLuminance) * profile_of(image).to_wide();
  const Mat3 columns = transpose(inverse(to_shares));
  to_red = floats(to_shares[0]);
  to_blue = floats(to_shares[2]);
  to_luminance = floats(transpose(to_shares) * kOnes);
  from_red = floats(columns[0] - columns[1]);
  from_blue = floats(columns[2] - columns[1]);
}

HWY_EXPORT(relight);

void relight(const Relighting& picture, const GainRows& gains, float down, Span& span) {
  HWY_DYNAMIC_DISPATCH(relight)(picture, gains, down, span);
}

}  // namespace evenlight
#endif
