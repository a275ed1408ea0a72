#include "networks/field_net.h"

#include <array>

namespace evenlight::training {
namespace {

constexpr double kMiddleGrey = .18;

/// -1 at black, 0 at the picture's mean, towards 1 above it.
Tensor brightness(const Tensor& rgb, const Tensor& exposure) {
  const Tensor y = luminance(rgb) * exposure;
  return (y - kMiddleGrey) / (y + kMiddleGrey);
}

}  // namespace

Tensor exposure_of(const Tensor& thumbnail) {
  return kMiddleGrey / picture_mean(luminance(thumbnail)).clamp_min(1e-6);
}

Tensor blown(const Tensor& rgb) {
  const Tensor t = ((rgb.amin(1, true) - .80) / .18).clamp(0, 1);
  return t * t * (3 - 2 * t);
}

Tensor features(const Tensor& thumbnail, const Tensor& is_raw) {
  const Tensor exposure = exposure_of(thumbnail);
  const Tensor rgb = (thumbnail * exposure).clamp(0, 16);
  const Tensor t = brightness(thumbnail, exposure);
  return torch::cat({2 * log_chroma(rgb + .004), t, 2 * rgb.sqrt() - 1, blown(thumbnail),
                     is_raw.to(t).view({-1, 1, 1, 1}).expand_as(t)},
                    1);
}

Tensor apply_field(const Tensor& field, const Tensor& exposure, const Tensor& rgb) {
  const std::vector<Tensor> terms = stretch(field, rgb.sizes().slice(2)).chunk(3, 1);
  const Tensor t = brightness(rgb, exposure);
  const Tensor out = rgb * colour_of((terms[0] + t * (terms[1] + t * terms[2])) * (1 - blown(rgb)));
  return out * ((luminance(rgb) + 1e-9) / (luminance(out) + 1e-9));
}

Tensor FieldEstimate::safe_field() const { return field * (.5 + helps / 2).clamp(0, 1).view({-1, 1, 1, 1}); }

FieldNet::FieldNet() : Network(Metadata{{"method", "field"}, {"version", "2"}}) {
  constexpr std::array<std::int64_t, 5> kWidths{32, 48, 96, 160, 192};
  constexpr std::int64_t kContext = 256;
  constexpr std::int64_t kPlanes = 6;
  constexpr std::int64_t kJudge = 96;
  stem_ = add<Conv>(*this, "stem", ConvShape{kFeatures, kWidths[0]});
  for (int i = 0; i < 4; ++i) {
    const std::string name = c10::str("down.", i, ".");
    const std::int64_t width = kWidths[i + 1];
    down_.push_back(
        {add<Conv>(*this, name + "shrink", ConvShape{.inputs = kWidths[i], .outputs = width, .stride = 2}),
         add<Conv>(*this, name + "first", ConvShape{width, width}),
         add<Conv>(*this, name + "second", ConvShape{width, width})});
  }
  context_ = add<Linear>(*this, "context", kSummarySize, kContext);
  for (int i = 0; i < 3; ++i) {
    const std::string name = c10::str("up.", i, ".");
    const std::int64_t width = kWidths[3 - i];
    up_.push_back({add<PlainConv>(*this, name + "narrow", kWidths[4 - i], width, 1),
                   add<Linear>(*this, name + "context", kContext, width),
                   add<Conv>(*this, name + "mix", ConvShape{width, width})});
  }
  local_ = add<PlainConv>(*this, "local", kWidths[1], kPlanes, 1);
  overall_ = add<Linear>(*this, "overall", kContext, kPlanes);
  // Start close to leaving the picture alone.
  for (const Tensor& head : {local_->weight, local_->bias, overall_->weight, overall_->bias})
    head.detach().mul_(.1);
  // The judge starts by letting every field through.
  judge_ = add<Linear>(*this, "judge", kSummarySize, kJudge);
  verdict_ = add<Linear>(*this, "verdict", kJudge, 2);
  verdict_->weight.detach().zero_();
  verdict_->bias.detach().fill_(1);
}

void FieldNet::migrate(TensorFile& file) const {
  if (file.metadata["version"] != "1") return;
  file.metadata["version"] = "2";
  for (auto& [name, tensor] : FieldNet().to_weights().tensors) {
    if (name.starts_with("judge.") || name.starts_with("verdict.")) file.tensors[name] = tensor;
  }
}

FieldEstimate FieldNet::forward(const Tensor& input) {
  const auto spread = [](const Tensor& values) { return values.unsqueeze(2).unsqueeze(3); };
  Tensor x = stem_->forward(channels_last(input)).relu();
  std::vector<Tensor> levels;
  std::vector<Tensor> means;
  for (const Down& down : down_) {
    x = down.shrink->forward(x).relu();
    x = (x + down.second->forward(down.first->forward(x).relu())).relu();
    // Pooling, unlike a mean, keeps the gradient's channels last.
    if (!levels.empty()) means.push_back(torch::avg_pool2d(x, x.sizes().slice(2)).flatten(1));
    levels.push_back(x);
  }
  const Tensor summary = torch::cat(means, 1);
  const Tensor context = context_->forward(summary).relu();
  for (const Up& up : up_) {
    levels.pop_back();
    const Tensor& skip = levels.back();
    x = up.narrow->forward(x) + spread(up.context->forward(context));
    x = up.mix->forward((stretch(x, skip.sizes().slice(2)).to(skip.scalar_type()) + skip).relu()).relu();
  }
  const Tensor verdict = verdict_->forward(judge_->forward(summary).relu()).to(torch::kFloat);
  return {.25 * (to_planes(local_->forward(x)) + spread(overall_->forward(context)).to(torch::kFloat)),
          verdict.select(1, 0), verdict.select(1, 1), summary};
}

}  // namespace evenlight::training
