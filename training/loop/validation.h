#pragma once

#include "methods/method.h"

namespace evenlight::training {

using Figures = std::vector<std::pair<std::string, double>>;

/// The mean of each score, then the first score for each source. The samples are the same in every run.
Figures validate(Method& method, const Scenes& scenes, std::int64_t samples, bool bfloat16);

}  // namespace evenlight::training
