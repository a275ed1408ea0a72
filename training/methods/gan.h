// The consensus GAN of Buzzelli and others, and the selector that is trained after it.
#pragma once

#include "methods/method.h"

namespace evenlight::training {

struct GanOptions {
  std::int64_t side = 64;
  std::int64_t width = 16;
  std::int64_t discriminator_width = 8;
  double l1_weight = 3000;
};

struct SelectorOptions {
  Path generator;
  std::int64_t width = 8;
};

std::shared_ptr<Method> gan_method(const GanOptions& options);
std::shared_ptr<Method> selector_method(const SelectorOptions& options);

}  // namespace evenlight::training
