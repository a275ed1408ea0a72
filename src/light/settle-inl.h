// Steps 3 and 4 of relight.h, with which every correction ends. Included once for each instruction set.
#if defined(EVENLIGHT_SETTLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef EVENLIGHT_SETTLE_INL_H
#undef EVENLIGHT_SETTLE_INL_H
#else
#define EVENLIGHT_SETTLE_INL_H
#endif

#include "core/vectors-inl.h"
#include "light/relight.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {

constexpr float kTiny = 1e-12F;

HWY_INLINE Rgb hold_hue(const Rgb& in, const Rgb& out, F y, float clip) {
  const Rgb chroma = minus(in, y);
  const F kept = unit(dot(minus(out, y), chroma) / (dot(chroma, chroma) + all(kTiny)));
  return mix(out, scaled_plus(chroma, kept, {y, y, y}),
             smoothstep(highest(in), kNearlyClipped * clip, kClipped * clip));
}

// A float that was out of range to begin with may stay as far out.
HWY_INLINE Rgb fit_gamut(const Rgb& in, const Rgb& out, F y, float clip) {
  const F above = (hn::Max(all(clip), highest(in)) - y) / hn::Max(highest(out) - y, all(kTiny));
  const F below = (y - hn::Min(all(0), lowest(in))) / hn::Max(y - lowest(out), all(kTiny));
  return scaled_plus(minus(out, y), unit(hn::Min(above, below)), {y, y, y});
}

// Whether a channel is negative or above the limit. As unsigned bits, negative floats are the largest.
HWY_INLINE auto is_beyond(const Rgb& c, float limit) {
  constexpr hn::RebindToUnsigned<Floats> kBits;
  const auto most =
      hn::Max(hn::BitCast(kBits, c.r), hn::Max(hn::BitCast(kBits, c.g), hn::BitCast(kBits, c.b)));
  return hn::RebindMask(kFloats, most > hn::BitCast(kBits, all(limit)));
}

/// `out` is the correction of `in`, and both have the luminance `y`.
HWY_INLINE Rgb settle(const Rgb& in, Rgb out, F y, float clip) {
  // Where `larger` errs, its result is negative all the same.
  const F spare = all(kNearlyClipped * clip) - larger(in.r, larger(in.g, in.b));
  if (!hn::AllFalse(kFloats, hn::IsNegative(spare))) out = hold_hue(in, out, y, clip);
  const auto outside = is_beyond(out, clip);
  if (!hn::AllFalse(kFloats, outside)) {
    const Rgb fitted = fit_gamut(in, out, y, clip);
    out = {hn::IfThenElse(outside, fitted.r, out.r), hn::IfThenElse(outside, fitted.g, out.g),
           hn::IfThenElse(outside, fitted.b, out.b)};
  }
  return out;
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
