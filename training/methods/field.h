#pragma once

#include "methods/method.h"

namespace evenlight::training {

std::shared_ptr<Method> field_method();

}  // namespace evenlight::training
