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

HWY_INLINE Rgb with_toe(const Rgb& in, double knee, double slope, const Rgb& curved) {
  return {hn::IfThenElse(in.r > all(knee), curved.r, in.r * all(slope)),
          hn::IfThenElse(in.g > all(knee), curved.g, in.g * all(slope)),
          hn::IfThenElse(in.b > all(knee), curved.b, in.b * all(slope))};
}

// Only AVX-512's estimate is close enough. At 0 it is not a number.
HWY_INLINE F root_of(F value) {
  return HWY_TARGET <= HWY_AVX3 ? value * hn::ApproximateReciprocalSqrt(value) : hn::Sqrt(value);
}

// Nearly all 8-bit pictures have the sRGB curve, and polynomials are much faster than look-ups.
// These minimax fits are within 0.013 and 0.083 of a code value.
HWY_INLINE Rgb fast_srgb_to_linear(const Rgb& codes) {
  const Rgb curved = polynomial(codes, 0.000916886929F, 0.0327461124F, 0.519382249F, 0.667158219F,
                                -0.307372769F, 0.0872795328F);
  return with_toe(codes, kSrgbKnee, 1 / kSrgbSlope, curved);
}

HWY_INLINE Rgb fast_linear_to_srgb(const Rgb& values) {
  const Rgb curved = polynomial(Rgb{root_of(values.r), root_of(values.g), root_of(values.b)}, -0.0401111023F,
                                1.51797288F, -1.4028398F, 2.03177922F, -1.62383611F, 0.517358253F);
  return with_toe(values, kSrgbKnee / kSrgbSlope, kSrgbSlope, curved);
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
