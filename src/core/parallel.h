// Loops on all cores. Calls may nest, and an exception reaches the caller.
#pragma once

#include <functional>

#include "core/bytes.h"

namespace evenlight {

int core_count();

/// Calls `work` once for each index below `count`.
void parallel_for(int count, const std::function<void(int)>& work);

/// Makes pieces in parallel and takes them in order, holding only a few at a time.
void parallel_in_order(int count, const std::function<Bytes(int)>& make,
                       const std::function<void(int, const Bytes&)>& take);

constexpr int pieces_of(int total, int piece) { return total / piece + (total % piece != 0 ? 1 : 0); }

}  // namespace evenlight
