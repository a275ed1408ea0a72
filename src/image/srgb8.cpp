#include "image/srgb8.h"

#include <bit>
#include <cstring>

#include "image/colour_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/srgb8.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "colour/transfer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

static_assert(std::endian::native == std::endian::little);

using Words = std::array<std::int32_t, kSpan>;

// Both move pixels of three bytes, a vector at a time, and return how many. A vector reaches a third further.
#if HWY_TARGET == HWY_SCALAR
int widen(const std::uint8_t* /*pixels*/, int /*count*/, Words& /*words*/) { return 0; }
int narrow(const Words& /*words*/, int /*count*/, std::uint8_t* /*pixels*/) { return 0; }
#else
constexpr hn::Repartition<std::uint8_t, Floats> kBytes;

int widen(const std::uint8_t* pixels, int count, Words& words) {
  static constexpr std::int32_t kLanesOf[]{0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11};
  alignas(16) static constexpr std::uint8_t kBytesOf[]{0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11};
  const auto lanes = hn::SetTableIndices(kInts, kLanesOf);
  const I bytes = hn::BitCast(kInts, hn::LoadDup128(kBytes, kBytesOf));
  int x = 0;
  for (; 3 * x + 4 * kLanes <= 3 * count; x += kLanes) {
    const I packed = hn::BitCast(kInts, hn::LoadU(kBytes, pixels + 3 * x));
    hn::Store(hn::TableLookupBytes(hn::TableLookupLanes(packed, lanes), bytes), kInts, &words[x]);
  }
  return x;
}

int narrow(const Words& words, int count, std::uint8_t* pixels) {
  static constexpr std::int32_t kLanesOf[]{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0};
  alignas(16) static constexpr std::uint8_t kBytesOf[]{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0};
  const auto lanes = hn::IndicesFromVec(kInts, hn::LoadU(kInts, kLanesOf) & hn::Set(kInts, kLanes - 1));
  const I bytes = hn::BitCast(kInts, hn::LoadDup128(kBytes, kBytesOf));
  int x = 0;
  for (; 3 * x + 4 * kLanes <= 3 * count; x += kLanes) {
    const I packed = hn::TableLookupLanes(hn::TableLookupBytes(hn::Load(kInts, &words[x]), bytes), lanes);
    hn::StoreU(hn::BitCast(kBytes, packed), kBytes, pixels + 3 * x);
  }
  return x;
}
#endif

template <int kByte>
HWY_INLINE F code_in(const Words& words, int x) {
  return hn::ConvertTo(kFloats, hn::ShiftRight<8 * kByte>(hn::Load(kInts, &words[x])) & hn::Set(kInts, 255));
}

// A loop for each colour keeps the curve's factors in registers.
template <int kByte>
HWY_INLINE void decode_colour(const Words& words, int count, Plane& to) {
  for (int x = 0; x < count; x += kLanes) store(fast_srgb_to_linear(code_in<kByte>(words, x), 255), &to[x]);
}

}  // namespace

void decode_srgb8(const ImageView& image, Span& span) {
  const std::uint8_t* pixels = image.at(span.x, span.y);
  const int count = span.count;
  const int channels = image.channels;
  alignas(64) Words words;
  if (channels == 3) {
    for (int x = widen(pixels, count, words); x < count; ++x)
      words[x] = pixels[3 * x] | pixels[3 * x + 1] << 8 | pixels[3 * x + 2] << 16;
  } else if (channels == 4) {
    std::memcpy(words.data(), pixels, 4 * static_cast<std::size_t>(count));
  } else {
    for (int x = 0; x < count; ++x) std::memcpy(&words[x], pixels + channels * x, 4);
  }
  for (int x = count; x % kLanes != 0; ++x) words[x] = 0;

  decode_colour<0>(words, count, span.rgb[image.bgr ? 2 : 0]);
  decode_colour<1>(words, count, span.rgb[1]);
  decode_colour<2>(words, count, span.rgb[image.bgr ? 0 : 2]);
  for (int x = 0; channels > 3 && x < count; x += kLanes)
    store(code_in<3>(words, x) * all(1. / 255), &span.alpha[x]);
}

void encode_srgb8(Span& span, const ImageView& like, const float* rounding, std::uint8_t* out) {
  const int count = span.count;
  const int channels = like.channels;
  const Plane& first = span.rgb[like.bgr ? 2 : 0];
  const Plane& third = span.rgb[like.bgr ? 0 : 2];
  alignas(64) Words words;
  for (int x = 0; x < count; x += kLanes) {
    const F offset = load(rounding + x);
    const auto code = [&](const Plane& plane) HWY_ATTR {
      return hn::ConvertInRangeTo(kInts, fast_linear_to_srgb(load(&plane[x]), 255, offset));
    };
    hn::Store(hn::Or3(code(first), hn::ShiftLeft<8>(code(span.rgb[1])), hn::ShiftLeft<16>(code(third))),
              kInts, &words[x]);
  }
  for (int x = 0; channels > 3 && x < count; x += kLanes) {
    const I alpha = hn::NearestInt(unit(load(&span.alpha[x])) * all(255));
    hn::Store(hn::Load(kInts, &words[x]) | hn::ShiftLeft<24>(alpha), kInts, &words[x]);
  }
  if (channels == 3) {
    for (int x = narrow(words, count, out); x < count; ++x) std::memcpy(out + 3 * x, &words[x], 3);
  } else if (channels == 4) {
    std::memcpy(out, words.data(), 4 * static_cast<std::size_t>(count));
  } else {
    for (int x = 0; x < count; ++x) std::memcpy(out + channels * x, &words[x], 4);
  }
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {

HWY_EXPORT(decode_srgb8);
HWY_EXPORT(encode_srgb8);

bool is_srgb8(const ImageView& image) {
  const auto is_srgb = [&](int c) { return profile_of(image).curve(c).kind() == Curve::Kind::kSrgb; };
  return image.sample == Sample::kU8 && is_srgb(0) && is_srgb(1) && is_srgb(2) &&
         (image.channels == 3 || image.alpha != Alpha::kPremultiplied);
}

void decode_srgb8(const ImageView& image, Span& span) { HWY_DYNAMIC_DISPATCH(decode_srgb8)(image, span); }

void encode_srgb8(Span& span, const ImageView& like, const float* rounding, std::uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(encode_srgb8)(span, like, rounding, out);
}

}  // namespace evenlight
#endif
