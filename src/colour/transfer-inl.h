// The sRGB transfer curve on vectors. Included once for each instruction set.
#if defined(EVENLIGHT_TRANSFER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef EVENLIGHT_TRANSFER_INL_H
#undef EVENLIGHT_TRANSFER_INL_H
#else
#define EVENLIGHT_TRANSFER_INL_H
#endif

#include "colour/transfer.h"
#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {

// Nearly all 8-bit pictures have the sRGB curve, and polynomials are much faster than look-ups. Codes have
// white at `top`, which the compiler folds into the factors.

/// The toe's line plus a minimax fit of the rest, within 0.014 of an 8-bit code.
HWY_INLINE F fast_srgb_to_linear(F code, float top = 1) {
  const float s = 1 / top;
  const F knee = all(kSrgbKnee * top);
  const F past = larger(code, knee) - knee;
  const F rest = polynomial(past, 0.000721969F * s, 0.595522297F * s * s, 0.625045089F * s * s * s,
                            -0.2979656F * s * s * s * s, 0.091031165F * s * s * s * s * s);
  return hn::MulAdd(rest, past, code * all(s / kSrgbSlope));
}

// Only x86 promises an estimate of 11 bits or more.
HWY_INLINE F inverse_root(F value) {
  return HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4 ? hn::ApproximateReciprocalSqrt(value)
                                                : all(1) / hn::Sqrt(value);
}

/// Clips to 0…1, and adds `offset` to the code. This minimax fit in the powers 1/4, 1/2, 1 and 5/4 is within
/// 0.021 of an 8-bit code, and estimated roots add at most 0.103.
HWY_INLINE F fast_linear_to_srgb(F value, float top, F offset) {
  const F clipped = unit(value);
  const F x = larger(clipped, all(kSrgbKnee / kSrgbSlope));
  const F inverse = inverse_root(x);
  const F fourth = inverse_root(inverse);
  const F factor = hn::MulAdd(fourth, all(0.092144605 * top),
                              polynomial(inverse, -0.203564931F * top, 0.936044384F * top));
  const F rest = hn::MulAdd(fourth, all(0.244798326 * top), offset - all(0.069342116 * top));
  return smaller(hn::MulAdd(factor, x, rest), hn::MulAdd(clipped, all(kSrgbSlope * top), offset));
}
HWY_INLINE F fast_linear_to_srgb(F value) { return fast_linear_to_srgb(value, 1, all(0)); }

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
