#include "nn/conv.h"

#include <hwy/targets.h>

#include "network_support.h"

namespace evenlight {
namespace {

std::vector<float> ripples(std::size_t count) {
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<float>(std::sin(1. * i * i + count));
  return values;
}

ByteSpan as_stored(const std::vector<float>& values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), sizeof(float) * values.size()};
}

// Adds the convolution to `sum`, straight from its definition.
void add_plainly(Tensor& sum, const Tensor& x, float slope, ConvShape s, const std::vector<float>& weights,
                 const std::vector<float>& bias) {
  for (int pixel = 0; pixel < sum.width * sum.height; ++pixel) {
    const float* weight = weights.data();
    for (int k = 0; k < s.outputs; ++k) {
      double value = bias[k];
      for (int tap = 0; tap < s.inputs * s.size * s.size; ++tap, ++weight) {
        const int column = pixel % sum.width * s.stride + tap % s.size - s.padding;
        const int row = pixel / sum.width * s.stride + tap / s.size % s.size - s.padding;
        if (column < 0 || row < 0 || column >= x.width || row >= x.height) continue;
        const float in = x.at(column, row)[tap / s.size / s.size];
        value += *weight * (in < 0 ? in * slope : in);
      }
      sum.at(pixel, 0)[k] += static_cast<float>(value);
    }
  }
}

TEST(Conv, MatchesItsDefinitionOnEveryInstructionSet) {
  for (const ConvShape s :
       {ConvShape{3, 5, 3}, {2, 67, 3, 2}, {4, 20, 4, 2}, {7, 33}, {2, 8, 5, 1, 0}, {35, 41, 3}}) {
    const std::vector<float> weights = ripples(std::size_t{1} * s.outputs * s.inputs * s.size * s.size);
    const std::vector<float> bias = ripples(s.outputs);
    const Bytes file = serialise_safetensors(
        {{{"method", "test"}, {"version", "1"}},
         {{"c.weight", {"F32", {s.outputs, s.inputs, s.size, s.size}, as_stored(weights)}},
          {"c.bias", {"F32", {s.outputs}, as_stored(bias)}}}});
    const Conv conv(Weights(file, "test"), "c", s);
    Tensor x(13, 19, s.inputs);
    x.values = ripples(x.values.size());
    Tensor expected = conv(x);
    expected.values.assign(expected.values.size(), 0);
    add_plainly(expected, x, 1, s, weights, bias);
    add_plainly(expected, x, 0.3F, s, weights, bias);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      for (const Conv& form : {conv, conv.for_large_tensors()}) {
        Tensor sum = expected;
        form.assign(sum, x);
        form.add_to(sum, x, 0.3F);
        EXPECT_LT(largest_difference(sum.values, expected.values), 2e-5 * (s.inputs + 3))
            << hwy::TargetName(target);
      }
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_THAT(error_of([&] { static_cast<void>(conv(Tensor(5, 19, s.inputs + 1))); }),
                HasSubstr("does not fit"));
  }
}

TEST(Weights, GiveEachLayerMemoryOfItsOwnThatOutlivesThem) {
  constexpr std::size_t kCount = 200'000;  // the shared block runs out at the third
  std::vector<std::shared_ptr<float>> rooms(4);
  {
    const Bytes file = serialise_safetensors({{{"method", "test"}, {"version", "1"}}, {}});
    const Weights weights(file, "test");
    for (auto& room : rooms) room = weights.room_for(kCount);
  }
  for (const auto& room : rooms) {
    const std::span values(room.get(), kCount);
    EXPECT_EQ(std::ranges::count(values, 0.F), kCount);
    std::ranges::fill(values, 1.F);
  }
}

}  // namespace
}  // namespace evenlight
