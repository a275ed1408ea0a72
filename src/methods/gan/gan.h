// The method of Buzzelli, Riva, Bianco and Schettini: a generator maps the light, and a consensus
// turns the map into the estimate.
#pragma once

#include "methods/method.h"

namespace evenlight {

std::shared_ptr<const Method> make_gan(const MethodOptions& options);

}  // namespace evenlight
