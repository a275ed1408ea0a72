#pragma once

#include "evenlight/eval.h"

namespace evenlight {

/// Interpolates between ranks. There must be a value.
double quantile(std::span<const double> sorted, double share);

/// The statistics of at least one value. Their intervals depend on no seed, nor on the values' order.
Errors errors_of(std::vector<double> values);

}  // namespace evenlight
