// The method of Afifi, Brubaker and Brown: the picture is mapped to its renders at a few white-balance
// presets, and a network says how much of each to take at each place.
#pragma once

#include "methods/method.h"

namespace evenlight {

std::shared_ptr<const Method> make_blend(const MethodOptions& options);

}  // namespace evenlight
