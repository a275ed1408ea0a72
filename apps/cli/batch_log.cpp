#include "batch_log.h"

#include <algorithm>
#include <cmath>

#include "json.h"

namespace evenlight::cli {

void BatchLog::add(const Job& job, Status status, int group, std::optional<double> confidence,
                   const std::string& error) {
  constexpr std::array kNames{"corrected", "planned", "skipped", "failed"};
  const std::scoped_lock lock(mutex_);
  ++counts_[static_cast<int>(status)];
  ++done_;
  if (confidence && *confidence < Light::kSureEnough) doubtful_.emplace_back(*confidence, &job);
  if (status == Status::kFailed || options_.json || options_.dry_run) bar_.clear();
  if (status == Status::kFailed) complain(error);
  if (options_.json) {
    Json line{{"input", job.input}, {"output", job.output}, {"status", kNames[static_cast<int>(status)]}};
    if (status == Status::kFailed) line["error"] = error;
    if (group > 0) line["group"] = group;
    if (confidence) line["confidence"] = *confidence;
    print(line);
  } else if (options_.dry_run && status != Status::kFailed) {
    std::printf("%s -> %s%s\n", printable(job.input).c_str(), printable(job.output).c_str(),
                status == Status::kSkipped ? " (already done)" : "");
  }
  // Skipped files take no time, and would make the time left too short.
  bar_.show(done_ - count(Status::kSkipped), static_cast<int>(plan_.jobs.size()) - count(Status::kSkipped));
}

void BatchLog::summarise(int groups) {
  bar_.clear();
  if (!plan_.to_folder) return;
  std::string text = options_.dry_run ? std::to_string(count(Status::kPlanned)) + " to correct"
                                      : std::to_string(count(Status::kCorrected)) + " corrected";
  const auto mention = [&](int number, const char* what) {
    if (number > 0) text.append(", ").append(std::to_string(number)).append(what);
  };
  mention(groups, groups == 1 ? " group matched" : " groups matched");
  mention(static_cast<int>(doubtful_.size()), " worth a look");
  mention(count(Status::kSkipped), " already done");
  mention(count(Status::kFailed), " failed");
  mention(static_cast<int>(plan_.jobs.size()) - done_, " left for the next run");
  mention(plan_.passed_over, plan_.passed_over == 1 ? " other file passed over" : " other files passed over");
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
  std::fprintf(options_.json ? stderr : stdout, "%s (%.1f s)\n", text.c_str(), time.count());
  if (!options_.json) list_doubtful();
}

void BatchLog::list_doubtful() {
  if (doubtful_.empty()) return;
  std::ranges::sort(doubtful_);
  std::printf("Worth a look, the least confident first:\n");
  for (const auto& [confidence, job] : doubtful_)
    std::printf("%5.0f%%  %s\n", std::floor(100 * confidence), printable(job->output).c_str());
}

}  // namespace evenlight::cli
