// What a batch prints: errors, progress, lines of JSON and the summary.
#pragma once

#include <mutex>

#include "batch.h"
#include "terminal.h"

namespace evenlight::cli {

enum class Status : std::uint8_t { kCorrected, kPlanned, kSkipped, kFailed };

/// Threads may share one.
class BatchLog {
 public:
  BatchLog(const Plan& plan, const BatchOptions& options) : plan_(plan), options_(options) {}

  /// `group` is 0 for a picture that was matched with no other.
  void add(const Job& job, Status status, int group, std::optional<double> confidence,
           const std::string& error = "");
  void summarise(int groups);
  [[nodiscard]] int count(Status status) const { return counts_[static_cast<int>(status)]; }

 private:
  void list_doubtful();

  const Plan& plan_;
  const BatchOptions& options_;
  std::mutex mutex_;
  ProgressBar bar_;
  std::array<int, 4> counts_{};
  int done_ = 0;
  std::vector<std::pair<double, const Job*>> doubtful_;  // with their confidence
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace evenlight::cli
