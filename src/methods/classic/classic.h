// Methods that take one light from the statistics of the picture.
#pragma once

#include "methods/method.h"

namespace evenlight {

std::shared_ptr<const Method> make_grey_world(const MethodOptions& options, ByteSpan weights);

}  // namespace evenlight
