// A shoot's folder often holds the results of an earlier run, such as shoot/corrected/.
#pragma once

#include "evenlight/batch.h"

namespace evenlight {

/// A photo that needs no correction is copied, and so has no stamp. The microseconds of its time of change
/// tell it from someone else's copy, such as a backup. On a disk with coarser times, it counts as someone
/// else's.
void mark_copy(const std::filesystem::path& copy);
bool is_own_copy(const std::filesystem::path& file);

/// Drops the jobs whose input is such a result, unless it is among those that were `named`.
void drop_earlier_outputs(std::vector<Job>& jobs, const std::vector<std::filesystem::path>& named);

}  // namespace evenlight
