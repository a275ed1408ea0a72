#pragma once

#include <ATen/Parallel.h>

#include <atomic>

namespace evenlight::training {

/// From now on, LibTorch does this thread's work on this thread alone.
inline void keep_to_one_core() {
  at::internal::lazy_init_num_threads();
#ifdef _OPENMP  // with which LibTorch includes its header
  omp_set_num_threads(1);
#endif
}

/// Calls `work` with each index below `count`, on one core each. Whole tasks keep their data in that core's
/// cache and wait for each other once, where LibTorch's threads wait after every operation.
/// Gradient mode and precision are the calling thread's alone, so `work` must set its own.
template <class Work>
void share_among_cores(std::int64_t count, const Work& work) {
  std::atomic<std::int64_t> next = 0;
  at::parallel_for(0, count, 1, [&](std::int64_t, std::int64_t) {
#ifdef _OPENMP
    if (omp_in_parallel() != 0) keep_to_one_core();
#endif
    for (std::int64_t i = next++; i < count; i = next++) work(i);
  });
}

}  // namespace evenlight::training
