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

// Nearly all 8-bit pictures have the sRGB curve, and polynomials are much faster than look-ups.
// These minimax fits are within 0.013 and 0.083 of a code value.
HWY_INLINE F fast_srgb_to_linear(F code) {
  const F curved = polynomial(code, 0.000916886929F, 0.0327461124F, 0.519382249F, 0.667158219F, -0.307372769F,
                              0.0872795328F);
  return hn::IfThenElse(code > all(kSrgbKnee), curved, code * all(1 / kSrgbSlope));
}

HWY_INLINE F fast_linear_to_srgb(F value) {
  const F curved = polynomial(hn::Sqrt(value), -0.0401111023F, 1.51797288F, -1.4028398F, 2.03177922F,
                              -1.62383611F, 0.517358253F);
  return hn::IfThenElse(value > all(kSrgbKnee / kSrgbSlope), curved, value * all(kSrgbSlope));
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
