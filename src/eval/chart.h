#pragma once

#include "eval/html.h"
#include "evenlight/eval.h"

namespace evenlight {

/// An SVG of one metric: for each method a histogram over a box plot, all on one axis.
Html distribution_chart(const std::vector<MethodResult>& methods, const std::string& metric);

}  // namespace evenlight
