#include "batch_log.h"

#include <algorithm>
#include <cmath>

#include "json.h"

namespace evenlight::cli {
namespace {

using Status = Result::Status;

void list_dropped(const std::vector<Result>& results, std::FILE* stream) {
  std::map<std::string, std::vector<const Result*>> losses;
  for (const Result& result : results) {
    for (const std::string& part : result.dropped) losses[part].push_back(&result);
  }
  for (const auto& [part, photos] : losses) {
    const std::string others = photos.size() > 1 ? std::format(" and {} more", photos.size() - 1) : "";
    say(stream, "Not carried over: {}, of {}{}\n", part, printable(photos.front()->input), others);
  }
}

void list_doubtful(std::vector<Result> results) {
  std::erase_if(results, [](const Result& result) { return !result.is_doubtful(); });
  if (results.empty()) return;
  std::ranges::stable_sort(results, {}, &Result::confidence);
  say(stdout, "Worth a look, the least confident first:\n");
  for (const Result& result : results)
    say(stdout, "{:5.0f}%  {}\n", std::floor(100 * result.confidence.value_or(0)), printable(result.output));
}

}  // namespace

void BatchLog::show(const Progress& progress) {
  ProgressBar& bar = stage_ == progress.stage && bar_ ? *bar_ : bar_.emplace(progress.stage_name());
  stage_ = progress.stage;
  if (progress.result != nullptr) {
    if (progress.result->error || json_ || dry_run_) bar.clear();
    add(*progress.result);
  }
  // Skipped files take no time, and would make the time left too short.
  bar.show(static_cast<int>(progress.done) - skipped_, static_cast<int>(progress.total) - skipped_);
}

void BatchLog::add(const Result& result) {
  if (result.status == Status::kSkipped) ++skipped_;
  if (result.error) complain(result.error->what());
  if (json_) {
    Json line{{"input", result.input}, {"output", result.output}, {"status", result.status_name()}};
    if (result.error) line["error"] = result.error->what();
    if (result.group > 0) line["group"] = result.group;
    if (result.confidence) line["confidence"] = *result.confidence;
    if (!result.dropped.empty()) line["dropped"] = result.dropped;
    print(line);
  } else if (dry_run_ && !result.error) {
    say(stdout, "{} -> {}{}\n", printable(result.input), printable(result.output),
        result.status == Status::kSkipped ? " (already done)" : "");
  }
}

void BatchLog::summarise(const Plan& plan, const std::vector<Result>& results, bool was_to_match) {
  bar_.reset();
  if (!plan.to_folder) return list_dropped(results, stderr);
  const auto count = [&](Status status) { return std::ranges::count(results, status, &Result::status); };
  std::string text = dry_run_ ? std::to_string(count(Status::kPlanned)) + " to correct"
                              : std::to_string(count(Status::kCorrected)) + " corrected";
  const auto mention = [&](std::ptrdiff_t number, const char* what) {
    if (number > 0) text += std::format(", {}{}", number, what);
  };
  const int groups = std::ranges::max(results, {}, &Result::group).group;
  mention(count(Status::kUnchanged), " unchanged");
  mention(groups, groups == 1 ? " group matched" : " groups matched");
  if (was_to_match && groups == 0 && count(Status::kCancelled) == 0) text += ", nothing matched";
  mention(std::ranges::count_if(results, &Result::is_doubtful), " worth a look");
  mention(count(Status::kSkipped), " already done");
  mention(count(Status::kFailed), " failed");
  mention(count(Status::kCancelled), " left for the next run");
  mention(plan.passed_over, plan.passed_over == 1 ? " other file passed over" : " other files passed over");
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
  std::FILE* stream = json_ ? stderr : stdout;
  say(stream, "{} ({:.1f} s)\n", text, time.count());
  list_dropped(results, stream);
  if (!json_) list_doubtful(results);
}

}  // namespace evenlight::cli
