// Methods that take one light from the statistics of the picture.
#pragma once

#include "methods/method.h"

namespace evenlight {

/// The framework of van de Weijer, Gevers and Gijsenij: the light is a Minkowski norm, channel by
/// channel, of a derivative of the blurred picture.
struct MinkowskiShape {
  int order;
  double norm;
  double sigma;
};
std::shared_ptr<const Method> make_minkowski(MinkowskiShape usual, const MethodOptions& options);

/// Stands for the infinite norm.
constexpr int kMaximum = 0;

template <int kOrder, int kNorm, int kSigma>
std::shared_ptr<const Method> make_minkowski(const MethodOptions& options) {
  return make_minkowski({kOrder, kNorm == kMaximum ? HUGE_VAL : kNorm, kSigma}, options);
}

std::shared_ptr<const Method> make_greyness_index(const MethodOptions& options);
std::shared_ptr<const Method> make_none(const MethodOptions& options);

}  // namespace evenlight
