#include "loop/optimiser.h"

#include <torch/utils.h>

#include "data/cores.h"

namespace evenlight::training {
namespace {

constexpr double kMomentum = .9;

std::vector<Tensor> gradients_of(const std::vector<Tensor>& weights) {
  std::vector<Tensor> gradients;
  gradients.reserve(weights.size());
  for (const Tensor& weight : weights) gradients.push_back(weight.grad());
  return gradients;
}

/// One row for each output. A view, as convolutions' weights have their channels last.
Tensor as_matrix(const Tensor& weight) { return weight.movedim(1, -1).view({weight.size(0), -1}); }

}  // namespace

Tensor orthogonalised(const Tensor& matrix) {
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t()).t();
  // Newton-Schulz steps with Jordan's coefficients. Starting from a tight bound on the norm, four are enough.
  Tensor x = matrix;
  for (int i = 0; i < 4; ++i) {
    Tensor gram = x.mm(x.t());
    if (i == 0) {
      const Tensor scale = (gram.to(torch::kDouble).norm() + 1e-30).rsqrt().to(gram.scalar_type());
      gram.mul_(scale).mul_(scale);
      x = x * scale;
    }
    x = torch::addmm(x, torch::addmm(gram, gram, gram, -4.7750, 2.0315), x, 3.4445);
  }
  return x;
}

Optimiser::Optimiser(const Module& module, bool muon, double decay) : muon_(muon), decay_(decay) {
  for (const auto& item : module.named_parameters()) {
    Tensor weight = item.value();
    if (weight.dim() == 4) weight.set_data(channels_last(weight));
    // The last layers have few outputs, whose steps should not be evened out.
    const bool is_matrix = weight.dim() > 1 && weight.size(0) >= 8 && weight.size(1) > 2;
    Group& group = is_matrix ? matrices_ : others_;
    group.weights.push_back(weight);
    group.means.push_back(state_["mean." + item.key()] = torch::zeros_like(weight));
    if (is_matrix && muon) continue;
    group.squares.push_back(state_["square." + item.key()] = torch::zeros_like(weight));
    group.steps.push_back(state_["step." + item.key()] = torch::zeros({1}, weight.device()));
  }
}

void Optimiser::step(double rate, torch::Dtype precision) {
  const torch::NoGradGuard no_gradients;
  adam(others_, rate, 0);
  if (muon_) {
    muon(matrices_, rate, precision);
  } else {
    adam(matrices_, rate, decay_);
  }
  for (Group* group : {&matrices_, &others_}) {
    for (Tensor& weight : group->weights) weight.mutable_grad().reset();
  }
}

void Optimiser::adam(const Group& group, double rate, double decay) const {
  if (group.weights.empty()) return;
  torch::_foreach_add_(group.steps, 1);
  torch::_fused_adamw_(group.weights, gradients_of(group.weights), group.means, group.squares, {},
                       group.steps, rate, kMomentum, muon_ ? .98 : .999, decay, 1e-8, /*amsgrad=*/false,
                       /*maximize=*/false);
}

void Optimiser::muon(const Group& group, double rate, torch::Dtype precision) const {
  const auto update = [&](std::int64_t i) {
    const torch::NoGradGuard no_gradients;
    const Tensor& weight = group.weights[i];
    group.means[i].lerp_(weight.grad(), 1 - kMomentum);
    const Tensor step =
        orthogonalised(as_matrix(weight.mutable_grad().lerp_(group.means[i], kMomentum)).to(precision));
    // Scaled to the size of Adam's steps, so that one rate serves both.
    const double scale = .2 * std::sqrt(static_cast<double>(std::max(step.size(0), step.size(1))));
    as_matrix(weight).mul_(1 - rate * decay_).add_(step, -rate * scale);
  };
  if (!group.weights.empty() && group.weights[0].is_cpu()) {
    share_among_cores(std::ssize(group.weights), update);
  } else {
    for (std::int64_t i = 0; i < std::ssize(group.weights); ++i) update(i);
  }
}

}  // namespace evenlight::training
