#include "image/span.h"

#include <cstring>

#include "image/colour_space.h"
#include "image/samples.h"
#include "image/srgb8.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/span.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "image/stored-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

template <typename T>
void decode_plane(const T* stored, const Curve& curve, int count, float* out) {
  if (curve.kind() == Curve::Kind::kLinear) {
    for (int x = 0; x < count; x += kLanes) store(load_values(stored + x), out + x);
  } else if constexpr (std::is_integral_v<T>) {
    const float* table = sizeof(T) == 1 ? curve.decoding8() : curve.decoding();
    for (int x = 0; x < count; ++x) out[x] = table[stored[x]];
  } else {
    const float* table = curve.decoding();
    for (int x = 0; x < count; x += kLanes)
      store(interpolate(table, Curve::kCodes, load_values(stored + x)), out + x);
  }
}

template <typename T>
void encode_plane(const float* in, const Curve& curve, const float* rounding, int count, T* stored) {
  if (curve.kind() == Curve::Kind::kLinear) {
    for (int x = 0; x < count; x += kLanes) {
      store_values(std::is_integral_v<T> ? unit(load(in + x)) : load(in + x), load(rounding + x), stored + x);
    }
  } else {
    const float* table = curve.encoding();
    for (int x = 0; x < count; x += kLanes) {
      const F root = hn::Sqrt(hn::Sqrt(unit(load(in + x))));
      store_values(interpolate(table, Curve::kRoots, root), load(rounding + x), stored + x);
    }
  }
}

// An ordered dither of 8×8, the same for all channels so that greys stay grey. It leaves 0.14 of a code
// for the errors of the fast curves.
constexpr int kPeriod = 8;
struct Roundings {
  std::array<float, kSpan> half{};
  std::array<std::array<float, kSpan + kPeriod>, kPeriod> dithered{};

  constexpr Roundings() {
    half.fill(0.5F);
    for (int y = 0; y < kPeriod; ++y) {
      for (int x = 0; x < kSpan + kPeriod; ++x) {
        int rank = 0;
        for (int bit = 0; bit < 3; ++bit) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
        dithered[y][x] = 0.5F + 0.72F * (static_cast<float>(rank) / 63 - 0.5F);
      }
    }
  }
};
constexpr Roundings kRoundings;

bool is_premultiplied(const ImageView& image) {
  return image.channels > 3 && image.alpha == Alpha::kPremultiplied;
}

template <typename T>
void decode_as(const ImageView& image, Span& span) {
  Stored<T> stored;
  split(reinterpret_cast<const T*>(image.at(span.x, span.y)), image.channels, span.count, stored);
  if (image.channels > 3)
    decode_plane(stored.planes[3].data(), *Curve::linear(), span.count, span.alpha.data());
  for (int c = 0; c < 3; ++c) {
    const T* plane = stored.planes[image.bgr ? 2 - c : c].data();
    float* out = span.rgb[c].data();
    if (is_premultiplied(image)) {
      for (int x = 0; x < span.count; x += kLanes) {
        store(load_values(plane + x) / hn::Max(load(&span.alpha[x]), all(1e-6F)), out + x);
      }
      decode_plane(out, profile_of(image).curve(c), span.count, out);
    } else {
      decode_plane(plane, profile_of(image).curve(c), span.count, out);
    }
  }
}

template <typename T>
void encode_as(Span& span, const ImageView& like, void* out) {
  Stored<T> stored;
  const float* half = kRoundings.half.data();
  const float* rounding = sizeof(T) == 1 ? &kRoundings.dithered[span.y % kPeriod][span.x % kPeriod] : half;
  if (is_srgb8(like)) return encode_srgb8(span, like, rounding, static_cast<std::uint8_t*>(out));
  if (like.channels > 3)
    encode_plane(span.alpha.data(), *Curve::linear(), half, span.count, stored.planes[3].data());
  for (int c = 0; c < 3; ++c) {
    T* plane = stored.planes[like.bgr ? 2 - c : c].data();
    float* in = span.rgb[c].data();
    if (is_premultiplied(like)) {
      encode_plane(in, profile_of(like).curve(c), half, span.count, in);
      for (int x = 0; x < span.count; x += kLanes) store(load(in + x) * load(&span.alpha[x]), in + x);
      encode_plane(in, *Curve::linear(), rounding, span.count, plane);
    } else {
      encode_plane(in, profile_of(like).curve(c), rounding, span.count, plane);
    }
  }
  join(stored, like.channels, span.count, static_cast<T*>(out));
}

}  // namespace

void decode(const ImageView& image, Span& span) {
  if (is_srgb8(image)) return decode_srgb8(image, span);
  with_type(image.sample, [&]<typename T>(T) { decode_as<T>(image, span); });
}

void encode(Span& span, const ImageView& like, void* out) {
  with_type(like.sample, [&]<typename T>(T) { encode_as<T>(span, like, out); });
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {

HWY_EXPORT(decode);
HWY_EXPORT(encode);

void decode(const ImageView& image, Span& span) { HWY_DYNAMIC_DISPATCH(decode)(image, span); }
void encode(Span& span, const ImageView& like, void* out) { HWY_DYNAMIC_DISPATCH(encode)(span, like, out); }

}  // namespace evenlight
#endif
