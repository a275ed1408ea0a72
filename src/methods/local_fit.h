// Fits a small linear model around each cell of a coarse grid, which is how a map that is known on a
// thumbnail comes to follow the edges of the full picture.
#pragma once

#include "nn/tensor.h"

namespace evenlight {

struct LocalFit {
  int width, height;  ///< Of the grid of models.
  /// Holds slopes back: a guide that varies by less than the root of this explains nothing.
  double stiffness;
};

/// Explains each channel of `targets` as a constant plus a slope times each channel of `guides`, of
/// which there are at most three. Each cell weighs the pixels around it, also by `trust` if that is not
/// empty; where none is trusted it gets the picture's mean.
/// A cell of the result holds, target by target, the constant and then the slopes.
Tensor fit_locally(const Tensor& targets, const Tensor& guides, const Tensor& trust, const LocalFit& fit);

}  // namespace evenlight
