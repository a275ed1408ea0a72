// The fast bilateral solver of Barron and Poole: the maps nearest to the given ones that are smooth
// wherever a guide picture is.
#pragma once

#include "core/algebra.h"
#include "nn/tensor.h"

namespace evenlight {

struct SolverOptions {
  double spatial = 6;  ///< In pixels. At 384, this is the authors' 16 in a picture of 1024.
  double luma = 16;    ///< In 8-bit codes.
  double chroma = 8;
  double smoothness = 128;  ///< λ
  Convergence convergence{25, 1e-5};
};

/// `guide` is sRGB codes from 0 to 1. `maps` has its size, and each channel is smoothed on its own.
Tensor solve_bilateral(Tensor maps, const Tensor& guide, const SolverOptions& options = {});

}  // namespace evenlight
