#include "methods/field/network.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "nn/features.h"

namespace evenlight {
namespace {

constexpr std::array kWidths{32, 48, 96, 160, 192};
constexpr int kSummary = kWidths[2] + kWidths[3] + kWidths[4];
constexpr int kContext = 256;
constexpr int kJudge = 96;
constexpr int kNewestVersion = 3;
constexpr int kTerms = 6;

}  // namespace

FieldNetwork::FieldNetwork(ByteSpan file) {
  const Weights weights(file, "field", kNewestVersion);
  judges_ = weights.version() > 1;
  // Since version 3 the first layer halves a thumbnail of twice the size.
  side_ = weights.version() > 2 ? 128 : 64;
  const ConvShape stem =
      side_ > 64 ? ConvShape{kFeatures, kWidths[0], 2, 2, 0} : ConvShape{kFeatures, kWidths[0], 3};
  struct Layer {
    Conv* conv;
    std::string name;
    ConvShape shape;
  };
  std::vector<Layer> layers{{&stem_, "stem.conv", stem},
                            {&context_, "context", {kSummary, kContext}},
                            {&local_, "local", {kWidths[1], kTerms}},
                            {&overall_, "overall", {kContext, kTerms}}};
  for (int i = 0; i < 4; ++i) {
    const std::string name = "down." + std::to_string(i);
    const int width = kWidths[i + 1];
    layers.push_back({&down_[i].shrink, name + ".shrink.conv", {kWidths[i], width, 3, 2}});
    layers.push_back({&down_[i].first, name + ".first.conv", {width, width, 3}});
    layers.push_back({&down_[i].second, name + ".second.conv", {width, width, 3}});
  }
  for (int i = 0; i < 3; ++i) {
    const std::string name = "up." + std::to_string(i);
    const int width = kWidths[3 - i];
    layers.push_back({&up_[i].narrow, name + ".narrow", {kWidths[4 - i], width}});
    layers.push_back({&up_[i].context, name + ".context", {kContext, width}});
    layers.push_back({&up_[i].mix, name + ".mix.conv", {width, width, 3}});
  }
  if (judges_) {
    layers.push_back({&judge_, "judge", {kSummary, kJudge}});
    layers.push_back({&verdict_, "verdict", {kJudge, 2}});
  }
  parallel_for(static_cast<int>(layers.size()), [&](int i) {
    const auto& [conv, name, shape] = layers[i];
    *conv = Conv(weights, name, shape);
    // Deeper layers have too few pixels to repay the time that their larger weights take to load.
    if (shape.inputs == kWidths[1]) *conv = conv->for_large_tensors();
  });
}

FieldNetwork::Output FieldNetwork::operator()(const Tensor& features, bool judge) const {
  Tensor x = relu(stem_(features));
  std::vector<Tensor> levels;
  for (const Down& down : down_) {
    x = relu(down.shrink(x));
    x = relu(add(down.second(relu(down.first(x))), x));
    levels.push_back(x);
  }
  const Tensor summary = concatenate(concatenate(mean(levels[1]), mean(levels[2])), mean(levels[3]));
  const Tensor context = relu(context_(summary));
  for (int i = 0; i < 3; ++i) {
    const Tensor& skip = levels[2 - i];
    x = resize(add(up_[i].narrow(x), up_[i].context(context)), skip.width, skip.height);
    x = relu(up_[i].mix(relu(add(std::move(x), skip))));
  }
  Output output{add(local_(x), overall_(context)), std::nullopt};
  float scale = 0.25F;
  if (judge && judges_) {
    // The log odds that the field helps, and that no clear cast is left.
    const std::vector<float> odds = verdict_(relu(judge_(summary))).values;
    scale *= std::clamp(0.5F + odds[0] / 2, 0.F, 1.F);
    output.confidence = 1 / (1 + std::exp(-double{odds[1]}));
  }
  for (float& value : output.field.values) value *= scale;
  return output;
}

}  // namespace evenlight
