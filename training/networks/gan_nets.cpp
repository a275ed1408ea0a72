#include "networks/gan_nets.h"

#include <bit>
#include <limits>

#include "networks/field_net.h"

namespace evenlight::training {
namespace {

constexpr double kLeak = .2;
constexpr double kDropout = .5;

std::int64_t doubled(std::int64_t width, std::int64_t level) {
  return width << std::min<std::int64_t>(level, 3);
}

Metadata sized(const std::string& method, std::int64_t side, std::int64_t width) {
  return {{"method", method}, {"side", std::to_string(side)}, {"width", std::to_string(width)}};
}

}  // namespace

Generator::Generator(std::int64_t side, std::int64_t width)
    : Network(sized("gan", side, width)), side_(side) {
  const auto last = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(side))) - 2;
  for (std::int64_t i = 0; i <= last; ++i) {
    const std::int64_t own = doubled(width, i);
    // A single pixel has no statistics in a batch of one, so the bottleneck has no norm.
    down_.push_back(add<Conv>(
        *this, c10::str("down.", i),
        ConvShape{i == 0 ? kFeatures : doubled(width, i - 1), own, 4, 2, 1, false, i > 0 && i < last}));
    up_.push_back(add<Conv>(
        *this, c10::str("up.", i),
        ConvShape{i == last ? own : 2 * own, i == 0 ? 2 : doubled(width, i - 1), 4, 2, 1, true, i > 0}));
  }
  up_[0]->weight.detach().mul_(.1);
}

std::shared_ptr<Generator> Generator::load(const TensorFile& file) {
  file.expect({{"method", "gan"}});
  const std::int64_t width = file.number("width");
  static_cast<void>(
      file.tensor("down.0.conv.bias", {width}));  // before memory is taken on the metadata's word
  auto generator = std::make_shared<Generator>(std::max<std::int64_t>(file.number("side"), 2), width);
  generator->from_weights(file);
  generator->eval();
  return generator;
}

Tensor Generator::forward(const Tensor& input) {
  std::vector<Tensor> levels{channels_last(input)};
  for (const auto& down : down_) levels.push_back(torch::leaky_relu(down->forward(levels.back()), kLeak));
  Tensor x = levels.back();
  for (std::size_t i = up_.size() - 1; i > 0; --i) {
    x = up_[i]->forward(x, levels[i].size(2) % 2);
    // As in pix2pix, the levels at full width drop out.
    x = torch::cat({torch::dropout(x, kDropout, is_training() && i > 3).relu(), levels[i]}, 1);
  }
  return to_planes(up_[0]->forward(x, input.size(2) % 2));
}

Discriminator::Discriminator(std::int64_t width) {
  for (const ConvShape& shape :
       {ConvShape{6, width, 4, 2, 1, false, false}, ConvShape{width, 2 * width, 4, 2, 1},
        ConvShape{2 * width, 4 * width, 4, 2, 1}, ConvShape{4 * width, 8 * width, 4, 1, 2},
        ConvShape{8 * width, 1, 4, 2, 3, false, false}}) {
    layers_.push_back(add<Conv>(*this, c10::str("layers.", layers_.size()), shape));
  }
}

Tensor Discriminator::forward(const Tensor& picture, const Tensor& candidate) {
  Tensor x = layers_[0]->forward(channels_last(2 * torch::cat({picture, candidate}, 1) - 1));
  for (std::size_t i = 1; i < layers_.size(); ++i) x = layers_[i]->forward(torch::leaky_relu(x, kLeak));
  return to_planes(x);
}

Selector::Selector(std::int64_t side, std::int64_t width) : Network(sized("gan-selector", side, width)) {
  std::int64_t channels = kFeatures + 2;
  int index = 0;
  for (const int length : {2, 2, 3, 3, 3}) {
    const std::int64_t outputs = doubled(width, std::ssize(groups_));
    auto& group = groups_.emplace_back();
    for (int i = 0; i < length; ++i) {
      group.push_back(add<Conv>(*this, c10::str("features.", index++), ConvShape{channels, outputs}));
      channels = outputs;
    }
  }
  gather_ = add<PlainConv>(*this, "gather", channels, 64 * width, side / 32);
  hidden_ = add<Linear>(*this, "hidden", 64 * width, 64 * width);
  scores_ = add<Linear>(*this, "scores", 64 * width, kConsensuses);
}

Tensor Selector::forward(const Tensor& input) {
  Tensor x = channels_last(input);
  for (const auto& group : groups_) {
    for (const auto& conv : group) x = conv->forward(x).relu();
    x = torch::max_pool2d(x, 2);
  }
  x = torch::dropout(gather_->forward(x).relu().flatten(1), kDropout, is_training());
  x = torch::dropout(hidden_->forward(x).relu(), kDropout, is_training());
  return scores_->forward(x).to(torch::kFloat);
}

Tensor consensuses(const Tensor& thumbnail, const Tensor& light) {
  const Tensor exposed = luminance(thumbnail) * exposure_of(thumbnail);
  Tensor counts = (thumbnail.amax(1, true) < .98) & (exposed > .004);
  counts = counts | ~counts.flatten(1).any(1).view({-1, 1, 1, 1});
  const auto mean = [&](const Tensor& weight) { return (light * weight).sum({2, 3}) / weight.sum({2, 3}); };

  const Tensor masked = light.masked_fill(~counts, std::numeric_limits<float>::quiet_NaN());
  std::vector<Tensor> lights{mean(counts), std::get<0>(masked.flatten(2).nanmedian(2))};
  const Tensor level = 255 * srgb_encode(exposed.clamp_max(1));
  for (const double centre : {.25, .5, .75}) {
    lights.push_back(mean(counts / (1 + ((level - 255 * centre) / 90).pow(3).square().square())));
  }
  return torch::stack(lights, 1);
}

}  // namespace evenlight::training
