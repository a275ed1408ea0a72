// ICC profiles, through Little CMS.
#pragma once

#include "colour/matrix.h"
#include "core/bytes.h"
#include "evenlight/image.h"

namespace evenlight {

enum class IccKind : std::uint8_t { kRgb, kGrey, kCmyk, kOther };

/// What the profile's header says that it describes.
IccKind kind_of_icc(ByteSpan icc);

/// The curve of a profile: a power, or with a line near black.
struct Transfer {
  enum class Kind : std::uint8_t { kSrgb, kPower } kind = Kind::kSrgb;
  double gamma = 1;
};

/// The x and y of red, green, blue and white.
using Chromaticities = std::array<double, 8>;
constexpr Chromaticities kSrgbPrimaries{.64, .33, .30, .60, .15, .06, .3127, .3290};

/// The same arguments always give the same bytes.
Bytes make_icc(const std::string& name, const Chromaticities& primaries, Transfer transfer);
Bytes adobe_rgb_icc();

/// The profile for the colour primaries and transfer characteristics of ITU-T H.273; empty for sRGB.
/// Throws for HDR curves.
Bytes icc_of_code_points(int primaries, int transfer);

/// Turns four channels of ink into RGB, and `icc` into the profile of the result. Further channels
/// are kept. `inverted` says that 0 is full ink.
Image rgb_of_cmyk(const Image& inks, bool inverted, Bytes& icc);

}  // namespace evenlight
