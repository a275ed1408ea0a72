#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "samples/batch.h"

namespace evenlight::training {

/// The newest samples, kept on the scenes' device while spare cores make more. A GPU learns faster than the
/// simulator works, so it draws each sample a few times and never waits.
class Pool {
 public:
  Pool(const Scenes& scenes, Recipe recipe, std::int64_t size);

  /// Samples at random, half of the times mirrored. Values have half precision.
  Batch draw(std::int64_t count);

  /// How many samples have entered.
  [[nodiscard]] std::int64_t made() const { return made_; }

 private:
  void make_samples(const std::stop_token& stop);
  void take_in(std::int64_t least);

  Scenes scenes_;  // with the CPU as their device
  Recipe recipe_;
  Batch pattern_;  // gives each member's shape, layout and type
  Tensor rows_;    // a ring, with one row for each sample
  std::int64_t made_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Tensor> ready_;
  std::exception_ptr failure_;
  std::vector<std::jthread> makers_;
};

}  // namespace evenlight::training
