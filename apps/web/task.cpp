#include "task.h"

#include "refusal.h"

namespace evenlight::web {
namespace {

constexpr std::chrono::milliseconds kBetweenReports(150);

Json json_of(const Result& result, const Album& album) {
  Json json{{"status", result.status_name()}, {"output", result.output}, {"dropped", result.dropped}};
  if (result.error) {
    json["error"] = album.for_user(result.error->what());
    json["exists"] = result.error->code() == Error::Code::kExists;
  }
  return json;
}

}  // namespace

bool Task::if_idle(const std::function<void()>& change) {
  const std::scoped_lock lock(mutex_);
  if (!running_) change();
  return !running_;
}

void Task::start(const std::string& kind, const Settings& settings, Work work) {
  const std::scoped_lock lock(mutex_);
  if (running_) throw Refusal(Status::kConflict, kBusy);
  album_.read(settings);
  state_ = {{"kind", kind}};
  cancelled_ = false;
  const auto on_progress = [this](const Progress& progress) {
    const std::scoped_lock reporting(mutex_);
    state_.update({{"stage", progress.stage_name()}, {"done", progress.done}, {"total", progress.total}});
    return !cancelled_;
  };
  thread_ = std::jthread([this, on_progress, work = std::move(work)] {
    Json outcome;
    try {
      outcome = work({.on_progress = on_progress}, album_.photos());
    } catch (const std::exception& error) {
      outcome = {{"error", album_.for_user(error.what())}};
    }
    const std::scoped_lock ending(mutex_);
    state_.update(outcome);
    running_ = false;
    ended_.notify_all();
  });
  running_ = true;
}

void Task::start_matching(const Settings& settings) {
  start("match", settings, [this](const RunOptions& options, const std::vector<File>& photos) {
    const std::vector<int> found = album_.shoot().match(options).value_or(std::vector<int>());
    Json groups = Json::object();
    for (std::size_t i = 0; i < found.size(); ++i) groups[photos[i].id] = found[i];
    return Json{{"groups", groups}};
  });
}

void Task::start_export(const Settings& settings, const std::vector<std::string>& ids) {
  start("export", settings, [this, ids](RunOptions options, const std::vector<File>& photos) {
    std::map<std::string, std::string> wanted;  // ids by path
    std::vector<std::size_t> places;
    for (const std::string& id : ids) {
      const std::size_t place = album_.place_of(id);
      if (wanted.emplace(photos[place].path, id).second) places.push_back(place);
    }
    options.only = places;
    Json results = Json::object();
    for (const Result& result : album_.shoot().correct(options)) {
      if (wanted.contains(result.input)) results[wanted.at(result.input)] = json_of(result, album_);
    }
    return Json{{"results", results}};
  });
}

void Task::cancel() {
  const std::scoped_lock lock(mutex_);
  cancelled_ = true;
}

Json Task::state() {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, kBetweenReports, [this] { return !running_; });
  Json state = state_;
  state.update({{"running", running_}, {"cancelled", cancelled_}});
  return state;
}

}  // namespace evenlight::web
