#include "methods/blend/kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/blend/kernel.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "colour/transfer-inl.h"
#include "light/settle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

struct alignas(64) Encoded {
  std::array<Plane, 3> codes;
  Plane scale;  // by which the pixel was divided to bring it within 1
};

HWY_INLINE Rgb transformed(const Blending::Matrix& matrix, const Rgb& c) {
  return {dot(all_rgb(matrix[0]), c), dot(all_rgb(matrix[1]), c), dot(all_rgb(matrix[2]), c)};
}

// A preset may push a channel past 1. The fast curve holds well enough up to 2.
HWY_INLINE Rgb decoded(const Rgb& codes) {
  const auto linear = [](F code) HWY_ATTR { return fast_srgb_to_linear(hn::Clamp(code, all(0), all(2))); };
  return {linear(codes.r), linear(codes.g), linear(codes.b)};
}

void encode_span(const Blending& blending, const Span& span, Encoded& to) {
  for (int x = 0; x < span.count; x += kLanes) {
    const Rgb in = transformed(blending.to_mapping, load_rgb(span.rgb, x));
    const F scale = hn::Max(highest(in), all(1));
    const Rgb within = scaled(in, all(1) / scale);
    store_rgb({fast_linear_to_srgb(within.r), fast_linear_to_srgb(within.g), fast_linear_to_srgb(within.b)},
              to.codes, x);
    store(scale, &to.scale[x]);
  }
}

HWY_INLINE F weight_of(const WeightRows& rows, std::size_t preset, int x, F down, const Rgb& codes) {
  const auto term = [&](std::size_t i) HWY_ATTR {
    const std::size_t k = preset * kWeightTerms + i;
    return hn::MulAdd(load(&rows.to_lower[k][x]), down, load(&rows.upper[k][x]));
  };
  return hn::Max(term(0) + dot({term(1), term(2), term(3)}, codes), all(1e-6));
}

// The terms of mapping.h, with red, then green, then blue factored out.
HWY_INLINE F mapped(const std::array<float, kTerms>& m, const Rgb& c, F green_blue) {
  const F with_red = hn::MulAdd(all(m[9]), green_blue, all(m[0])) + dot({all(m[6]), all(m[3]), all(m[4])}, c);
  const F with_green = hn::MulAdd(all(m[7]), c.g, hn::MulAdd(all(m[5]), c.b, all(m[1])));
  const F with_blue = hn::MulAdd(all(m[8]), c.b, all(m[2]));
  return hn::MulAdd(with_red, c.r, hn::MulAdd(with_green, c.g, hn::MulAdd(with_blue, c.b, all(m[10]))));
}

}  // namespace

void blend(const Blending& blending, const WeightRows& rows, float down, Span& span) {
  Encoded source;
  encode_span(blending, span, source);

  alignas(64) std::array<Plane, 3> blended;
  for (int x = 0; x < span.count; x += kLanes) {
    const Rgb codes = load_rgb(source.codes, x);
    const F green_blue = codes.g * codes.b;
    Rgb sum{all(0), all(0), all(0)};
    F total = all(0);
    for (std::size_t preset = 0; preset < blending.mappings.size(); ++preset) {
      const Mapping& m = blending.mappings[preset];
      const Rgb render{mapped(m[0], codes, green_blue), mapped(m[1], codes, green_blue),
                       mapped(m[2], codes, green_blue)};
      const F weight = weight_of(rows, preset, x, all(down), codes);
      sum = scaled_plus(blending.linear ? decoded(render) : render, weight, sum);
      total = total + weight;
    }
    store_rgb(scaled(sum, all(1) / total), blended, x);
  }

  const Rgb to_luminance = all_rgb(blending.picture.to_luminance);
  for (int x = 0; x < span.count; x += kLanes) {
    const Rgb in = load_rgb(span.rgb, x);
    // Adding the change keeps what lies outside the mapping's gamut, and cancels the fast curves' errors.
    const Rgb after = blending.linear ? load_rgb(blended, x) : decoded(load_rgb(blended, x));
    const Rgb change = scaled_plus(decoded(load_rgb(source.codes, x)), all(-1), after);
    const Rgb out = scaled_plus(transformed(blending.from_mapping, change), load(&source.scale[x]), in);
    const F y = hn::Max(dot(in, to_luminance), all(0));
    const F reached = dot(out, to_luminance);
    // A polynomial can overshoot to black, where there is no colour left to brighten.
    const auto has_colour = hn::And(y > all(0), reached > y * all(1e-3));
    const F gain = hn::IfThenElseZero(has_colour, y / reached);
    const Rgb restored = scaled_plus(out, gain, scaled(in, hn::IfThenZeroElse(has_colour, all(1))));
    store_rgb(settle(in, restored, y, blending.picture.clip), span.rgb, x);
  }
}

void weigh(const Blending& blending, const WeightRows& rows, float down, const Span& span, Plane* weights) {
  Encoded source;
  encode_span(blending, span, source);
  const std::span planes(weights, blending.mappings.size());
  for (int x = 0; x < span.count; x += kLanes) {
    F total = all(0);
    for (std::size_t preset = 0; preset < planes.size(); ++preset) {
      const F weight = weight_of(rows, preset, x, all(down), load_rgb(source.codes, x));
      store(weight, &planes[preset][x]);
      total = total + weight;
    }
    for (Plane& plane : planes) store(load(&plane[x]) / total, &plane[x]);
  }
}

void to_codes(std::span<float> values) {
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) store(fast_linear_to_srgb(load(&values[i])), &values[i]);
  const std::span rest = values.subspan(i);
  hn::StoreN(fast_linear_to_srgb(hn::LoadN(kFloats, rest.data(), rest.size())), kFloats, rest.data(),
             rest.size());
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {

HWY_EXPORT(blend);
HWY_EXPORT(weigh);
HWY_EXPORT(to_codes);

void to_codes(std::span<float> values) { HWY_DYNAMIC_DISPATCH(to_codes)(values); }

void blend(const Blending& blending, const WeightRows& rows, float down, Span& span) {
  HWY_DYNAMIC_DISPATCH(blend)(blending, rows, down, span);
}

void weigh(const Blending& blending, const WeightRows& rows, float down, const Span& span, Plane* weights) {
  HWY_DYNAMIC_DISPATCH(weigh)(blending, rows, down, span, weights);
}

}  // namespace evenlight
#endif
