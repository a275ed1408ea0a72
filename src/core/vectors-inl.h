// Shorthand for Highway kernels on floats. Included once for each instruction set.
#if defined(EVENLIGHT_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef EVENLIGHT_VECTORS_INL_H
#undef EVENLIGHT_VECTORS_INL_H
#else
#define EVENLIGHT_VECTORS_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
constexpr Floats kFloats;
constexpr hn::RebindToSigned<Floats> kInts;
constexpr int kLanes = hn::MaxLanes(kFloats);
using F = hn::Vec<Floats>;
using I = hn::Vec<hn::RebindToSigned<Floats>>;

HWY_INLINE F all(double value) { return hn::Set(kFloats, static_cast<float>(value)); }
HWY_INLINE F load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void store(F value, float* to) { hn::StoreU(value, kFloats, to); }
/// Both need one of the two not to be negative. Floats then have the order of their bits, and comparing those
/// leaves the multipliers free, which the kernels are short of.
HWY_INLINE F larger(F a, F b) {
  return hn::BitCast(kFloats, hn::Max(hn::BitCast(kInts, a), hn::BitCast(kInts, b)));
}
HWY_INLINE F smaller(F a, F b) {
  return hn::BitCast(kFloats, hn::Min(hn::BitCast(kInts, a), hn::BitCast(kInts, b)));
}
HWY_INLINE F unit(F value) { return smaller(larger(value, all(0)), all(1)); }
HWY_INLINE F mix(F from, F to, F share) { return hn::MulAdd(to - from, share, from); }

/// An S-curve from 0 at `low` to 1 at `high`.
HWY_INLINE F smoothstep(F value, float low, float high) {
  const F t = unit((value - all(low)) * all(1 / (high - low)));
  return t * t * hn::NegMulAdd(all(2), t, all(3));
}

/// At a place from 0 to 1, in a table of `steps` + 1 values. At 1 it reads one more.
HWY_INLINE F interpolate(const float* table, int steps, F place) {
  const F scaled = unit(place) * all(static_cast<float>(steps));
  const I index = hn::ConvertTo(kInts, scaled);
  return mix(hn::GatherIndex(kFloats, table, index), hn::GatherIndex(kFloats, table + 1, index),
             scaled - hn::ConvertTo(kFloats, index));
}

/// Coefficients from the constant one upwards.
template <typename... Rest>
HWY_INLINE F polynomial(F x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return all(first);
  } else {
    return hn::MulAdd(polynomial(x, rest...), x, all(first));
  }
}

/// Adding 1.5 × 2²³ leaves the nearest integer in the low bits.
constexpr float kRounder = 12582912;

/// 2 to a power between -120 and 120: exact at 0, and within 2e-7 elsewhere.
HWY_INLINE F power_of_two(F x) {
  const F rounder = all(kRounder);
  const F shifted = x + rounder;
  const F rest = polynomial(x - (shifted - rounder), 1.F, 0.693146978F, 0.24022242F, 0.0555073376F,
                            0.00967152061F, 0.00132647498F);
  return hn::BitCast(kFloats, hn::BitCast(kInts, rest) + hn::ShiftLeft<23>(hn::BitCast(kInts, shifted)));
}

/// A vector of colours.
struct Rgb {
  F r, g, b;
};

template <typename Planes>
HWY_INLINE Rgb load_rgb(const Planes& planes, int x) {
  return {load(&planes[0][x]), load(&planes[1][x]), load(&planes[2][x])};
}

template <typename Planes>
HWY_INLINE void store_rgb(const Rgb& c, Planes& planes, int x) {
  store(c.r, &planes[0][x]);
  store(c.g, &planes[1][x]);
  store(c.b, &planes[2][x]);
}

template <typename Triple>
HWY_INLINE Rgb all_rgb(const Triple& c) {
  return {all(c[0]), all(c[1]), all(c[2])};
}

HWY_INLINE F dot(const Rgb& a, const Rgb& b) { return hn::MulAdd(a.r, b.r, hn::MulAdd(a.g, b.g, a.b * b.b)); }
HWY_INLINE F highest(const Rgb& c) { return hn::Max(c.r, hn::Max(c.g, c.b)); }
HWY_INLINE F lowest(const Rgb& c) { return hn::Min(c.r, hn::Min(c.g, c.b)); }
HWY_INLINE Rgb scaled(const Rgb& c, F s) { return {c.r * s, c.g * s, c.b * s}; }
HWY_INLINE Rgb minus(const Rgb& c, F grey) { return {c.r - grey, c.g - grey, c.b - grey}; }
/// a × s + b
HWY_INLINE Rgb scaled_plus(const Rgb& a, F s, const Rgb& b) {
  return {hn::MulAdd(a.r, s, b.r), hn::MulAdd(a.g, s, b.g), hn::MulAdd(a.b, s, b.b)};
}
/// The three chains of steps run side by side, so that the processor need not wait for any one.
template <typename... Rest>
HWY_INLINE Rgb polynomial(const Rgb& x, float first, Rest... rest) {
  const F term = all(first);
  if constexpr (sizeof...(rest) == 0) {
    return {term, term, term};
  } else {
    const Rgb higher = polynomial(x, rest...);
    return {hn::MulAdd(higher.r, x.r, term), hn::MulAdd(higher.g, x.g, term),
            hn::MulAdd(higher.b, x.b, term)};
  }
}
HWY_INLINE Rgb mix(const Rgb& from, const Rgb& to, F share) {
  return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
