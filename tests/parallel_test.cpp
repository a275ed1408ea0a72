#include "core/parallel.h"

#include <gmock/gmock.h>
#include <tbb/task_group.h>

#include <atomic>

namespace evenlight {
namespace {

// oneTBB cancels a group when one of its tasks throws, such as another photo's.
TEST(Parallel, LoopsFinishThoughTheirCallersGroupIsCancelled) {
  constexpr int kCount = 100;
  std::atomic done = 0;
  const auto count = [&](auto /*index*/) { ++done; };
  tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    parallel_for(kCount, count);
    parallel_in_turn(kCount, 2, [] { return false; }, count);
    parallel_in_steps(kCount, 2, count, count, count);
  });
  EXPECT_EQ(done, 5 * kCount);
}

}  // namespace
}  // namespace evenlight
