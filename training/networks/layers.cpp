#include "networks/layers.h"

#include <torch/csrc/autograd/custom_function.h>
#include <torch/utils.h>

namespace evenlight::training {
namespace {

/// LibTorch's own backward pass is scalar on the CPU, and took 40% of a GridNet step.
struct PreluFunction : torch::autograd::Function<PreluFunction> {
  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& x, const Tensor& slope) {
    context->save_for_backward({x, slope});
    return torch::prelu(x, slope);
  }

  static std::vector<Tensor> backward(torch::autograd::AutogradContext* context,
                                      std::vector<Tensor> gradients) {
    const std::vector<Tensor> saved = context->get_saved_variables();
    const Tensor& x = saved[0];
    const Tensor gradient = gradients[0].to(x.scalar_type());
    return {torch::threshold_backward(gradient, x, 0).lerp_(gradient, saved[1]),
            x.clamp_max(0).mul_(gradient).sum().view({1})};
  }
};

}  // namespace

Conv::Conv(ConvShape shape) : shape_(shape) {
  const auto [first, second] =
      shape.transposed ? std::pair(shape.inputs, shape.outputs) : std::pair(shape.outputs, shape.inputs);
  const double bound = 1 / std::sqrt(static_cast<double>(shape.inputs * shape.kernel * shape.kernel));
  weight = register_parameter(
      "weight", torch::empty({first, second, shape.kernel, shape.kernel}).uniform_(-bound, bound));
  if (shape.normed) {
    norm_ = add<torch::nn::BatchNorm2dImpl>(*this, "norm", shape.outputs);
  } else {
    bias_ = register_parameter("bias", torch::zeros({shape.outputs}));
  }
}

Tensor Conv::forward(const Tensor& x, std::int64_t extra) {
  Tensor y = shape_.transposed
                 ? torch::conv_transpose2d(x, weight, bias_, shape_.stride, shape_.padding, extra)
                 : torch::conv2d(x, weight, bias_, shape_.stride, shape_.padding);
  if (!norm_) return y;
  if (uncalibrated_ && is_training()) calibrate(y);
  return norm_->forward(y);
}

std::pair<Tensor, Tensor> Conv::folded() const {
  if (!norm_) return {weight, bias_};
  const Tensor scale = norm_->weight / (norm_->running_var + norm_->options.eps()).sqrt();
  return {weight * (shape_.transposed ? scale.view({1, -1, 1, 1}) : scale.view({-1, 1, 1, 1})),
          norm_->bias - norm_->running_mean * scale};
}

void Conv::unfold(const Tensor& folded_weight, const Tensor& bias) {
  weight.copy_(folded_weight);
  if (!norm_) {
    bias_.copy_(bias);
    return;
  }
  norm_->reset_parameters();
  norm_->running_var -= norm_->options.eps();
  norm_->bias.copy_(bias);
  uncalibrated_ = true;
}

void Conv::calibrate(const Tensor& output) {
  const torch::NoGradGuard no_gradients;
  const auto [variance, mean] = torch::var_mean(output.to(torch::kFloat), {0, 2, 3}, /*unbiased=*/false);
  norm_->running_mean.copy_(mean);
  norm_->running_var.copy_(variance);
  norm_->weight.copy_((variance + norm_->options.eps()).sqrt());
  norm_->bias += mean;
  uncalibrated_ = false;
}

Prelu::Prelu(double slope) : weight_(register_parameter("weight", torch::full({1}, slope))) {}

Tensor Prelu::forward(const Tensor& x) const { return PreluFunction::apply(x, weight_.to(x.scalar_type())); }

Network::Network(Metadata metadata) : metadata_(std::move(metadata)) { metadata_.emplace("version", "1"); }

TensorFile Network::to_weights() const {
  const torch::NoGradGuard no_gradients;
  TensorFile file{metadata_, {}};
  for (const auto& item : named_modules("", /*include_self=*/false)) {
    if (const auto* conv = item.value()->as<Conv>()) {
      std::tie(file.tensors[item.key() + ".conv.weight"], file.tensors[item.key() + ".conv.bias"]) =
          conv->folded();
    } else if (item.value()->as<torch::nn::BatchNorm2dImpl>() == nullptr) {
      for (const auto& own : item.value()->named_parameters(/*recurse=*/false)) {
        file.tensors[item.key() + "." + own.key()] = own.value();
      }
    }
  }
  for (auto& [name, tensor] : file.tensors) tensor = tensor.to(torch::kHalf);
  return file;
}

void Network::from_weights(TensorFile file) {
  const torch::NoGradGuard no_gradients;
  migrate(file);
  file.expect(metadata_);
  auto parameters = named_parameters();
  Tensors values = to_weights().tensors;
  for (auto& [name, value] : values) {
    value = file.tensor(name, value.sizes());
    if (parameters.contains(name)) parameters[name].copy_(value);
  }
  for (const auto& item : named_modules("", /*include_self=*/false)) {
    if (auto* conv = item.value()->as<Conv>()) {
      conv->unfold(values.at(item.key() + ".conv.weight"), values.at(item.key() + ".conv.bias"));
    }
  }
}

}  // namespace evenlight::training
