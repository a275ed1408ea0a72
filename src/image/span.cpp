#include "image/span.h"

#include <cstring>

#include "colour/profile.h"
#include "image/samples.h"
#include "image/srgb8.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/span.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

template <typename T>
struct alignas(64) Stored {
  std::array<std::array<T, kSpan>, 4> planes;
};

template <typename T>
void split(const T* pixels, int channels, int count, Stored<T>& to) {
  const hn::CappedTag<T, 64> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  int x = 0;
  for (; channels <= 4 && x + lanes <= count; x += lanes) {
    hn::Vec<decltype(d)> a, b, c, e;
    if (channels == 3) {
      hn::LoadInterleaved3(d, pixels + 3 * x, a, b, c);
    } else {
      hn::LoadInterleaved4(d, pixels + 4 * x, a, b, c, e);
      hn::Store(e, d, &to.planes[3][x]);
    }
    hn::Store(a, d, &to.planes[0][x]);
    hn::Store(b, d, &to.planes[1][x]);
    hn::Store(c, d, &to.planes[2][x]);
  }
  for (int c = 0; c < HWY_MIN(channels, 4); ++c) {
    for (int i = x; i < count; ++i) to.planes[c][i] = pixels[i * channels + c];
    for (int i = count; i % kLanes != 0; ++i) to.planes[c][i] = 0;
  }
}

template <typename T>
void join(const Stored<T>& from, int channels, int count, T* pixels) {
  const hn::CappedTag<T, 64> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  int x = 0;
  for (; channels <= 4 && x + lanes <= count; x += lanes) {
    const auto a = hn::Load(d, &from.planes[0][x]);
    const auto b = hn::Load(d, &from.planes[1][x]);
    const auto c = hn::Load(d, &from.planes[2][x]);
    if (channels == 3) {
      hn::StoreInterleaved3(a, b, c, d, pixels + 3 * x);
    } else {
      hn::StoreInterleaved4(a, b, c, hn::Load(d, &from.planes[3][x]), d, pixels + 4 * x);
    }
  }
  for (int c = 0; c < HWY_MIN(channels, 4); ++c) {
    for (int i = x; i < count; ++i) pixels[i * channels + c] = from.planes[c][i];
  }
}

template <typename T>
HWY_INLINE I load_codes(const T* stored) {
  return hn::PromoteTo(kInts, hn::Load(hn::Rebind<T, Floats>(), stored));
}

// With white at 1. NaN becomes 0.
template <typename T>
HWY_INLINE F load_values(const T* stored) {
  if constexpr (std::is_integral_v<T>) {
    return hn::ConvertTo(kFloats, load_codes(stored)) * all(1 / kWhite<T>);
  } else {
    const F value = load(stored);
    return hn::Clamp(hn::IfThenZeroElse(hn::IsNaN(value), value), all(-kLargestValue), all(kLargestValue));
  }
}

// `rounding` is added before truncating to a code.
template <typename T>
HWY_INLINE void store_values(F value, F rounding, T* stored) {
  if constexpr (std::is_integral_v<T>) {
    const hn::Rebind<T, Floats> d;
    hn::Store(hn::DemoteTo(d, hn::ConvertTo(kInts, hn::MulAdd(value, all(kWhite<T>), rounding))), d, stored);
  } else {
    store(value, stored);
  }
}

HWY_INLINE F interpolate(const float* table, int steps, F place) {
  const F scaled = unit(place) * all(static_cast<float>(steps));
  const I index = hn::ConvertTo(kInts, scaled);
  return mix(hn::GatherIndex(kFloats, table, index), hn::GatherIndex(kFloats, table + 1, index),
             scaled - hn::ConvertTo(kFloats, index));
}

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

// An ordered dither of 8×8, the same for all channels so that greys stay grey.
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
        dithered[y][x] = 0.5F + 0.76F * (static_cast<float>(rank) / 63 - 0.5F);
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
      decode_plane(out, image.space.profile().curve(c), span.count, out);
    } else {
      decode_plane(plane, image.space.profile().curve(c), span.count, out);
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
      encode_plane(in, like.space.profile().curve(c), half, span.count, in);
      for (int x = 0; x < span.count; x += kLanes) store(load(in + x) * load(&span.alpha[x]), in + x);
      encode_plane(in, *Curve::linear(), rounding, span.count, plane);
    } else {
      encode_plane(in, like.space.profile().curve(c), rounding, span.count, plane);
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
