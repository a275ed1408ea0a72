#pragma once

#include "networks/layers.h"

namespace evenlight::training {

/// AdamW, or Muon for the weight matrices and AdamW for the rest. Muon evens out the singular values of each
/// step, and so learns more from each sample.
class Optimiser {
 public:
  Optimiser(const Module& module, bool muon, double decay);

  /// Uses the gradients, then clears them. `precision` is that of Muon's matrix products.
  void step(double rate, torch::Dtype precision);

  /// The live tensors, to save or to overwrite.
  [[nodiscard]] const Tensors& state() const { return state_; }

 private:
  struct Group {
    std::vector<Tensor> weights, means, squares, steps;
  };

  void adam(const Group& group, double rate, double decay) const;
  void muon(const Group& group, double rate, torch::Dtype precision) const;

  Group matrices_, others_;
  Tensors state_;
  bool muon_;
  double decay_;
};

/// A matrix with the same singular vectors, and singular values near 1.
Tensor orthogonalised(const Tensor& matrix);

}  // namespace evenlight::training
