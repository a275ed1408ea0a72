// Layers that the networks share, and the way to and from a weights file.
#pragma once

#include <torch/nn/module.h>
#include <torch/nn/modules/batchnorm.h>
#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/linear.h>

#include "data/tensor_file.h"

namespace evenlight::training {

using torch::nn::Module;

/// Builds a layer and registers it with its owner. Unlike LibTorch's own, the name may hold dots.
template <class Layer, class... Arguments>
std::shared_ptr<Layer> add(Module& owner, const std::string& name, Arguments&&... arguments) {
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) {
    return owner.register_module(name, std::make_shared<Layer>(std::forward<Arguments>(arguments)...));
  }
  const std::string list = name.substr(0, dot);
  if (!owner.named_children().contains(list)) owner.register_module(list, std::make_shared<Module>());
  return add<Layer>(*owner.named_children()[list], name.substr(dot + 1),
                    std::forward<Arguments>(arguments)...);
}

using PlainConv = torch::nn::Conv2dImpl;
using Linear = torch::nn::LinearImpl;

struct ConvShape {
  std::int64_t inputs, outputs, kernel = 3, stride = 1, padding = 1;
  bool transposed = false;
  bool normed = true;
};

/// A convolution with a batch norm that exists in training only.
class Conv : public Module {
 public:
  explicit Conv(ConvShape shape);

  /// `extra` lengthens a transposed convolution's output, to match an odd size.
  Tensor forward(const Tensor& x, std::int64_t extra = 0);

  [[nodiscard]] std::pair<Tensor, Tensor> folded() const;

  /// Takes a folded weight and bias. The next training batch sets the norm up to leave their output
  /// unchanged.
  void unfold(const Tensor& weight, const Tensor& bias);

  Tensor weight;

 private:
  void calibrate(const Tensor& output);

  ConvShape shape_;
  Tensor bias_;
  std::shared_ptr<torch::nn::BatchNorm2dImpl> norm_;
  bool uncalibrated_ = false;
};

class Prelu : public Module {
 public:
  explicit Prelu(double slope);
  [[nodiscard]] Tensor forward(const Tensor& x) const;

 private:
  Tensor weight_;
};

/// A network that can be saved as a weights file. docs/weights.md is the contract.
class Network : public Module {
 public:
  [[nodiscard]] TensorFile to_weights() const;

  /// Throws unless the file is for this very network.
  void from_weights(TensorFile file);

 protected:
  /// The version is 1 unless the metadata states another.
  explicit Network(Metadata metadata);

  /// Brings a file of an earlier version up to this one.
  virtual void migrate(TensorFile& /*file*/) const {}

 private:
  Metadata metadata_;
};

/// The layout in which convolutions are fastest.
inline Tensor channels_last(const Tensor& x) { return x.contiguous(torch::MemoryFormat::ChannelsLast); }

/// Back to float32 planes, in which the arithmetic on pictures is fastest.
inline Tensor to_planes(const Tensor& x) { return x.to(torch::kFloat).contiguous(); }

}  // namespace evenlight::training
