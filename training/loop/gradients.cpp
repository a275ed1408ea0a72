#include "loop/gradients.h"

#include <torch/csrc/autograd/autograd.h>

#include "data/cores.h"
#include "loop/precision.h"

namespace evenlight::training {

Tensor find_gradients(Method& method, const Batch& batch, bool bfloat16) {
  constexpr std::int64_t kSamplesOnACore = 16;  // their activations then stay in its cache
  const bool splits = batch.picture.is_cpu() && method.takes_samples_apart();
  const std::int64_t parts = splits ? std::max<std::int64_t>(batch.picture.size(0) / kSamplesOnACore, 1) : 1;
  std::vector<Tensor> weights = method.parameters();
  std::vector<Tensor> losses(parts);
  std::vector<std::vector<Tensor>> gradients(parts);
  const auto work = [&](std::int64_t i) {
    const Batch part = batch.part(i, parts);
    Tensor loss;
    {
      const MixedPrecision precision(part.picture.device(), bfloat16);
      loss = method.loss(part) * part.picture.size(0) / batch.picture.size(0);
    }
    gradients[i] = torch::autograd::grad({loss}, weights);
    losses[i] = loss.detach();
  };
  // A single part is better shared by LibTorch itself.
  parts == 1 ? work(0) : share_among_cores(parts, work);
  for (std::size_t k = 0; k < weights.size(); ++k) {
    // The optimiser needs the weight's own layout.
    Tensor& sum = weights[k].mutable_grad() = torch::empty_like(weights[k]).copy_(gradients[0][k]);
    for (std::int64_t i = 1; i < parts; ++i) sum += gradients[i][k];
    sum.nan_to_num_(0, 0, 0);  // one freak sample among millions must not end a run
  }
  return torch::stack(losses).sum();
}

}  // namespace evenlight::training
