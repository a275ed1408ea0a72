#include "colour/icc.h"

#include <lcms2.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "colour/profile.h"
#include "core/owned.h"
#include "core/parallel.h"

namespace evenlight {
namespace {

using Icc = Owned<void, cmsCloseProfile>;
using Transform = Owned<void, cmsDeleteTransform>;
using ToneCurve = Owned<cmsToneCurve, cmsFreeToneCurve>;

constexpr Mat3 kConnectionToWide = kXyzToWide * adaptation(kD50, kD65);

template <typename Handle>
Handle* checked(Handle* handle) {
  if (handle == nullptr) damaged("the colour profile is damaged");
  return handle;
}

Icc open_icc(ByteSpan icc) {
  return Icc(checked(cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size()))));
}

std::shared_ptr<const Curve> curve_of(const cmsToneCurve* original) {
  const std::shared_ptr<cmsToneCurve> curve(checked(cmsDupToneCurve(original)), cmsFreeToneCurve);
  return Curve::of(
      [curve](double code) { return cmsEvalToneCurveFloat(curve.get(), static_cast<float>(code)); });
}

Profile of_matrix(cmsHPROFILE icc) {
  constexpr std::array kPrimaries{cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};
  constexpr std::array kCurves{cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
  Mat3 primaries{};
  Profile::Curves curves;
  for (int c = 0; c < 3; ++c) {
    const auto* xyz = static_cast<const cmsCIEXYZ*>(checked(cmsReadTag(icc, kPrimaries[c])));
    primaries[c] = {xyz->X, xyz->Y, xyz->Z};
    const bool shared = c > 0 && cmsTagLinkedTo(icc, kCurves[c]) == kCurves[0];
    curves[c] =
        shared ? curves[0] : curve_of(static_cast<const cmsToneCurve*>(checked(cmsReadTag(icc, kCurves[c]))));
  }
  // Some old profiles are not adapted to D50, so the white is taken from the primaries.
  const Mat3 to_xyz = transpose(primaries);
  return {kXyzToWide * adaptation(to_xyz * kOnes, kD65) * to_xyz, curves};
}

// A profile of look-up tables stands in as the curve and matrix that fit it best. Pixels go in and
// out through the same fit, so its error touches only the size of the correction.
Profile of_tables(cmsHPROFILE icc) {
  const Icc xyz(cmsCreateXYZProfile());
  const Transform transform(checked(
      cmsCreateTransform(icc, TYPE_RGB_DBL, xyz.get(), TYPE_XYZ_DBL, INTENT_RELATIVE_COLORIMETRIC, 0)));
  const auto measure = [&](const Vec3& codes) {
    Vec3 result{};
    cmsDoTransform(transform.get(), codes.data(), result.data(), 1);
    return kConnectionToWide * result;
  };
  const Vec3 black = measure({0, 0, 0});
  const Vec3 range = measure(kOnes) - black;
  const auto wide = [&](const Vec3& codes) { return (measure(codes) - black) / range; };

  constexpr int kSteps = 256;
  std::vector<double> greys;  // square roots, which interpolate well, and never flat, to be invertible
  for (int i = 0; i <= kSteps; ++i) {
    const double root = std::sqrt(std::max(0., luminance(wide(kOnes * i / kSteps))));
    greys.push_back(i == 0 ? 0 : std::max(greys.back() + 1e-4, root));
  }
  const auto curve = Curve::of([greys](double code) {
    const int i = std::min(static_cast<int>(code * kSteps), kSteps - 1);
    return std::pow(std::lerp(greys[i], greys[i + 1], code * kSteps - i) / greys.back(), 2);
  });

  Mat3 covariance{};
  Mat3 variance{};
  for (int i = 0; i < 64; ++i) {
    const Vec3 codes = Vec3{1. * (i & 3), 1. * (i >> 2 & 3), 1. * (i >> 4)} * 0.2 + kOnes * 0.25;
    const Vec3 in{curve->to_linear(codes[0]), curve->to_linear(codes[1]), curve->to_linear(codes[2])};
    const Vec3 out = wide(codes);
    for (int row = 0; row < 3; ++row) {
      covariance[row] = covariance[row] + in * out[row];
      variance[row] = variance[row] + in * in[row];
    }
  }
  return {keeping_white(covariance * inverse(variance)), curve};
}

template <typename T>
void mix_inks(const T* inks, int channels, bool inverted, int count, T* rgb) {
  constexpr std::uint32_t kFull = std::numeric_limits<T>::max();
  const auto paper = [&](T ink) { return inverted ? ink : kFull - ink; };
  for (int x = 0; x < count; ++x, inks += channels, rgb += channels - 1) {
    for (int c = 0; c < 3; ++c)
      rgb[c] = static_cast<T>((paper(inks[c]) * paper(inks[3]) + kFull / 2) / kFull);
    std::copy(inks + 4, inks + channels, rgb + 3);
  }
}

}  // namespace

IccKind kind_of_icc(ByteSpan icc) {
  const std::string_view space = icc.size() < 20 ? "" : text_of(icc).substr(16, 4);
  if (space == "RGB ") return IccKind::kRgb;
  if (space == "GRAY") return IccKind::kGrey;
  return space == "CMYK" ? IccKind::kCmyk : IccKind::kOther;
}

ColourSpace ColourSpace::from_icc(ByteSpan icc) {
  // The files of one shoot have one profile, whose tables are worth keeping.
  thread_local Bytes last_icc;
  thread_local ColourSpace last_space;
  if (icc.empty() || !std::equal(icc.begin(), icc.end(), last_icc.begin(), last_icc.end())) {
    const Icc handle = open_icc(icc);
    if (kind_of_icc(icc) != IccKind::kRgb) unsupported("the colour profile is not an RGB one");
    last_space = ColourSpace(std::make_shared<const Profile>(
        cmsIsMatrixShaper(handle.get()) != 0 ? of_matrix(handle.get()) : of_tables(handle.get())));
    last_icc = evenlight::copy_of(icc);
  }
  return last_space;
}

Bytes make_icc(const std::string& name, const Chromaticities& primaries, Transfer transfer) {
  constexpr std::array kSrgb{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const ToneCurve curve(checked(transfer.kind == Transfer::Kind::kPower
                                    ? cmsBuildGamma(nullptr, transfer.gamma)
                                    : cmsBuildParametricToneCurve(nullptr, 4, kSrgb.data())));
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const auto point = [&](int i) { return cmsCIExyY{primaries[2 * i], primaries[2 * i + 1], 1}; };
  const cmsCIExyY white = point(3);
  const cmsCIExyYTRIPLE corners{point(0), point(1), point(2)};
  const Icc icc(checked(cmsCreateRGBProfile(&white, &corners, curves.data())));
  const Owned<cmsMLU, cmsMLUfree> description(cmsMLUalloc(nullptr, 1));
  cmsMLUsetASCII(description.get(), "en", "US", name.c_str());
  cmsWriteTag(icc.get(), cmsSigProfileDescriptionTag, description.get());
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(icc.get(), nullptr, &size);
  Bytes bytes(size);
  cmsSaveProfileToMem(icc.get(), bytes.data(), &size);
  int at = 24;  // the date of creation
  for (const int part : {2027, 1, 1, 0, 0, 0}) write_number(bytes, std::exchange(at, at + 2), 2, part);
  return bytes;
}

Bytes adobe_rgb_icc() {
  return make_icc("Compatible with Adobe RGB (1998)", {.64, .33, .21, .71, .15, .06, .3127, .3290},
                  {Transfer::Kind::kPower, 563. / 256});
}

Bytes icc_of_code_points(int primaries, int transfer) {
  if (transfer == 16) unsupported("HDR pictures with the PQ transfer curve are not supported");
  if (transfer == 18) unsupported("HDR pictures with the HLG transfer curve are not supported");
  // Viewers show stills that name a video camera's curve as if they had sRGB's.
  const double gamma = transfer == 4    ? 2.2
                       : transfer == 5  ? 2.8
                       : transfer == 8  ? 1
                       : transfer == 17 ? 2.6
                                        : 0;
  const Transfer curve{gamma > 0 ? Transfer::Kind::kPower : Transfer::Kind::kSrgb, gamma};
  switch (primaries) {
    case 5:
      return make_icc("Rec. 601, 625 lines", {.64, .33, .29, .60, .15, .06, .3127, .3290}, curve);
    case 6:
    case 7:
      return make_icc("Rec. 601, 525 lines", {.630, .340, .310, .595, .155, .070, .3127, .3290}, curve);
    case 9:
      return make_icc("Rec. 2020", {.708, .292, .170, .797, .131, .046, .3127, .3290}, curve);
    case 11:
      return make_icc("DCI-P3", {.680, .320, .265, .690, .150, .060, .314, .351}, curve);
    case 12:
      return make_icc("Display P3", {.680, .320, .265, .690, .150, .060, .3127, .3290}, curve);
    default:
      return gamma > 0 ? make_icc("Rec. 709", kSrgbPrimaries, curve) : Bytes();
  }
}

Image rgb_of_cmyk(const Image& inks, bool inverted, Bytes& icc) {
  if (inks.sample == Sample::kF32) unsupported("floating-point CMYK is not supported");
  Image rgb(inks.width, inks.height, inks.channels - 1, inks.sample);
  rgb.alpha = inks.alpha;
  rgb.orientation = inks.orientation;
  Transform transform;
  if (kind_of_icc(icc) == IccKind::kCmyk) {
    const Icc from = open_icc(icc);
    icc = adobe_rgb_icc();  // holds the cyans that sRGB lacks
    const cmsUInt32Number layout = BYTES_SH(size_of(inks.sample)) | EXTRA_SH(inks.channels - 4);
    transform.reset(checked(cmsCreateTransform(
        from.get(), layout | COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | FLAVOR_SH(inverted ? 1 : 0),
        open_icc(icc).get(), layout | COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3), INTENT_RELATIVE_COLORIMETRIC,
        cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_COPY_ALPHA)));
  } else {
    icc.clear();
  }
  parallel_for(inks.height, [&](int y) {
    if (transform) {
      cmsDoTransform(transform.get(), inks.row(y), rgb.row(y), inks.width);
    } else if (inks.sample == Sample::kU8) {
      mix_inks(inks.row(y), inks.channels, inverted, inks.width, rgb.row(y));
    } else {
      mix_inks(inks.row<std::uint16_t>(y), inks.channels, inverted, inks.width, rgb.row<std::uint16_t>(y));
    }
  });
  return rgb;
}

}  // namespace evenlight
