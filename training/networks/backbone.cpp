#include "networks/backbone.h"

#include <torch/utils.h>

#include "evenlight/error.h"
#include "loop/precision.h"

namespace evenlight::training {
namespace {

constexpr std::int64_t kPatch = 14;
constexpr std::int64_t kPatchesAcross = 6;
constexpr std::int64_t kTrainedAcross = 37;
constexpr std::int64_t kHeadWidth = 64;
constexpr std::int64_t kPicturesAtOnce = 64;

class Transformer {
 public:
  explicit Transformer(const TensorFile& file) : file_(file) {
    const auto token = file.tensors.find("embeddings.cls_token");
    if (token == file.tensors.end())
      throw Error(Error::Code::kUnsupported, file.path.string() + " does not hold DINOv2's weights");
    width_ = token->second.numel();
  }

  [[nodiscard]] Tensor operator()(const Tensor& pictures) const {
    Tensor x = tokens(pictures);
    for (int i = 0; file_.tensors.contains(c10::str("encoder.layer.", i, ".norm1.bias")); ++i) {
      const std::string layer = c10::str("encoder.layer.", i, ".");
      const Tensor normed = norm(layer + "norm1", x);
      const auto heads = [&](const char* role) {
        return linear(layer + "attention.attention." + role, normed, width_)
            .unflatten(2, {-1, kHeadWidth})
            .transpose(1, 2);
      };
      const Tensor gathered =
          torch::scaled_dot_product_attention(heads("query"), heads("key"), heads("value"));
      x = x + take(layer + "layer_scale1.lambda1", {width_}) *
                  linear(layer + "attention.output.dense", gathered.transpose(1, 2).flatten(2), width_);
      const Tensor hidden = torch::gelu(linear(layer + "mlp.fc1", norm(layer + "norm2", x), 4 * width_));
      x = x + take(layer + "layer_scale2.lambda1", {width_}) * linear(layer + "mlp.fc2", hidden, width_);
    }
    x = norm("layernorm", x);
    return torch::cat({x.select(1, 0), x.slice(1, 1).mean(1)}, 1);
  }

 private:
  /// The class token, then one for each patch.
  [[nodiscard]] Tensor tokens(const Tensor& pictures) const {
    const auto per_channel = [](const std::vector<float>& values) {
      return torch::tensor(values).view({3, 1, 1});
    };
    const Tensor input =
        (resample(pictures / 255., kPatch * kPatchesAcross) - per_channel({.485F, .456F, .406F})) /
        per_channel({.229F, .224F, .225F});
    const std::string projection = "embeddings.patch_embeddings.projection.";
    const Tensor patches = torch::conv2d(input, take(projection + "weight", {width_, 3, kPatch, kPatch}),
                                         take(projection + "bias", {width_}), kPatch);
    const Tensor places =
        take("embeddings.position_embeddings", {1, 1 + kTrainedAcross * kTrainedAcross, width_});
    const Tensor grid = torch::upsample_bicubic2d(
        places.slice(1, 1).transpose(1, 2).unflatten(2, {kTrainedAcross, kTrainedAcross}),
        {kPatchesAcross, kPatchesAcross}, /*align_corners=*/false);
    const Tensor first = take("embeddings.cls_token", {1, 1, width_}) + places.slice(1, 0, 1);
    return torch::cat({first.expand({input.size(0), -1, -1}), (patches + grid).flatten(2).transpose(1, 2)},
                      1);
  }

  [[nodiscard]] Tensor linear(const std::string& name, const Tensor& x, std::int64_t outputs) const {
    return torch::linear(x, take(name + ".weight", {outputs, x.size(-1)}), take(name + ".bias", {outputs}));
  }
  [[nodiscard]] Tensor norm(const std::string& name, const Tensor& x) const {
    return torch::layer_norm(x, {width_}, take(name + ".weight", {width_}), take(name + ".bias", {width_}),
                             1e-6);
  }
  /// Each tensor is checked once.
  [[nodiscard]] Tensor take(const std::string& name, torch::IntArrayRef shape) const {
    Tensor& tensor = checked_[name];
    if (!tensor.defined()) tensor = file_.tensor(name, shape).to(torch::kFloat);
    return tensor;
  }

  const TensorFile& file_;
  std::int64_t width_ = 0;
  mutable Tensors checked_;
};

}  // namespace

Tensor describe_pictures(const TensorFile& backbone, const Tensor& pictures) {
  const torch::NoGradGuard no_gradients;
  const MixedPrecision precision(torch::kCPU, has_bfloat16(torch::kCPU));
  const Transformer transformer(backbone);
  std::vector<Tensor> rows;
  for (const Tensor& part : pictures.split(kPicturesAtOnce))
    rows.push_back(transformer(part).to(torch::kFloat));
  return torch::cat(rows);
}

}  // namespace evenlight::training
