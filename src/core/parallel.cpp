#include "core/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <utility>

namespace evenlight {

int core_count() { return tbb::this_task_arena::max_concurrency(); }

namespace {

// A loop that shared its caller's context would end early, and without a word, when other work of that
// caller throws. Half a picture would then pass for a whole one.
tbb::task_group_context own_context() { return {tbb::task_group_context::isolated}; }

}  // namespace

// Isolation keeps a waiting thread from starting on another picture, which would hold both in memory.

void parallel_for(int count, const std::function<void(int)>& work) {
  if (count == 1) return work(0);
  tbb::task_group_context context = own_context();
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, work, context); });
}

void parallel_in_turn(std::size_t count, int at_once, const std::function<bool()>& stops,
                      const std::function<void(std::size_t)>& work) {
  if (count == 1) return work(0);
  std::size_t started = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (started == count || stops()) flow.stop();
    return started++;
  };
  tbb::task_group_context context = own_context();
  tbb::parallel_pipeline(at_once,
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
                             tbb::make_filter<std::size_t, void>(tbb::filter_mode::parallel, work),
                         context);
}

void parallel_in_steps(int count, int at_once, const std::function<void(int)>& first,
                       const std::function<void(int)>& middle, const std::function<void(int)>& last) {
  int started = 0;
  const auto next = [&](tbb::flow_control& flow) {
    started == count ? flow.stop() : first(started);
    return started++;
  };
  const auto pass_on = [&](int index) {
    middle(index);
    return index;
  };
  tbb::task_group_context context = own_context();
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(at_once,
                           tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, next) &
                               tbb::make_filter<int, int>(tbb::filter_mode::parallel, pass_on) &
                               tbb::make_filter<int, void>(tbb::filter_mode::serial_in_order, last),
                           context);
  });
}

void parallel_in_order(int count, const std::function<Bytes(int)>& make,
                       const std::function<void(int, const Bytes&)>& take) {
  const int at_once = 2 * core_count();
  std::vector<Bytes> pieces(at_once);
  parallel_in_steps(
      count, at_once, [](int /*index*/) {}, [&](int index) { pieces[index % at_once] = make(index); },
      [&](int index) { take(index, std::exchange(pieces[index % at_once], {})); });
}

}  // namespace evenlight
