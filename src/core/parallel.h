// Loops on all cores. Calls may nest, and an exception reaches the caller.
#pragma once

#include <functional>

#include "core/bytes.h"

namespace evenlight {

int core_count();

/// Calls `work` once for each index below `count`.
void parallel_for(int count, const std::function<void(int)>& work);

/// Starts on the indices in their order, with at most so many in hand, until `stops`. Cores that have none of
/// their own help with the others. Calls of `work` may last long, and use all cores themselves.
void parallel_in_turn(std::size_t count, int at_once, const std::function<bool()>& stops,
                      const std::function<void(std::size_t)>& work);

/// Takes each index through three steps, with at most so many in hand. The first and last steps get them one
/// at a time, in order. An index stays on its core where it can.
void parallel_in_steps(int count, int at_once, const std::function<void(int)>& first,
                       const std::function<void(int)>& middle, const std::function<void(int)>& last);

/// Makes pieces in parallel and takes them in order, holding only a few at a time.
void parallel_in_order(int count, const std::function<Bytes(int)>& make,
                       const std::function<void(int, const Bytes&)>& take);

constexpr int pieces_of(int total, int piece) { return total / piece + (total % piece != 0 ? 1 : 0); }

}  // namespace evenlight
