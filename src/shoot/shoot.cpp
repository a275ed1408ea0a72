#include "evenlight/shoot.h"

#include <algorithm>
#include <expected>
#include <numeric>
#include <utility>

#include "core/bytes.h"
#include "options/recipe.h"
#include "shoot/circles.h"
#include "shoot/export.h"
#include "shoot/reporter.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

// A light from matching, or why a photo cannot have one.
using Matched = std::expected<LightFile, Error>;

// What a run of matching has found so far.
struct Matching {
  std::map<std::string, Matched> lights;  // by input
  std::vector<int> groups;
  int numbered = 0;
  std::size_t done = 0;
  std::size_t total = 0;
};

// What `work` throws, if anything.
std::optional<Error> failure_of(const std::string& photo, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& error) {
    return Error(Error::Code::kIo, photo + ": " + error.what());
  }
}

}  // namespace

struct Shoot::Impl {
  // Replaced as a whole, so that a run keeps the one with which it started.
  struct Task {
    Plan plan;
    Settings settings;
    Corrector plain;  // for a photo with neither an edit nor a match

    [[nodiscard]] const Job& job(std::size_t photo) const {
      if (photo >= plan.jobs.size()) invalid("the shoot has no photo " + std::to_string(photo));
      return plan.jobs[photo];
    }
  };

  Edits edits;
  std::mutex mutex;  // for all that follows
  std::shared_ptr<const Task> current;
  std::map<std::string, Estimator> estimators;
  // By input.
  std::map<std::string, Look> looks;
  std::map<std::string, Matched> matches;

  std::shared_ptr<const Task> task() {
    const std::scoped_lock lock(mutex);
    return current;
  }

  template <typename Value>
  std::optional<Value> find(const std::map<std::string, Value>& map, const std::string& key) {
    const std::scoped_lock lock(mutex);
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional(found->second);
  }

  Estimator estimator_for(const MethodOptions& method) {
    MethodOptions bare = method;
    bare.weights = bare.selector = fs::path();
    const std::string key = recipe_of({bare}) + version_of(method.weights) + version_of(method.selector);
    const std::scoped_lock lock(mutex);
    return estimators.try_emplace(key, method).first->second;
  }

  Corrector loaded(const Settings& settings) { return {settings, estimator_for(settings.method)}; }

  Look look(const Settings& settings, const std::string& input) {
    const Look now = look_of(loaded(settings), input, find(looks, input).value_or(Look()));
    const std::scoped_lock lock(mutex);
    return looks[input] = now;
  }

  void match(const Task& task, const Circle& circle, Reporter& reporter, Matching& found);
  std::optional<std::vector<int>> match(const Task& task, Reporter& reporter);
  Corrector corrector(const Task& task, const std::string& input, const std::optional<Edit>& trial = {});
};

void Shoot::Impl::match(const Task& task, const Circle& circle, Reporter& reporter, Matching& found) {
  const std::size_t count = circle.members.size();
  const std::size_t done_before = std::exchange(found.done, found.done + count);
  std::vector<Shot> shots;
  shots.reserve(count + 1);
  for (const Circle::Member& member : circle.members) shots.push_back(member.look.shot);
  MatchOptions options{
      .one_place = circle.one_place, .on_progress = [&](std::size_t done, std::size_t) {
        return reporter.tell({Progress::Stage::kMatching, done_before + std::min(done, count), found.total});
      }};
  if (const std::string leader = circle.leader; !leader.empty()) {
    options.leader = count;
    const std::optional<Error> failure = failure_of(leader, [&] {
      shots.push_back(
          look(settings_to_look(edits.settings_to_match(task.settings, leader), true), leader).shot);
    });
    if (failure) {
      for (const Circle::Member& member : circle.members) {
        const std::string& input = task.job(member.photo).input;
        found.lights.emplace(
            input, std::unexpected(Error(failure->code(), input + ": is to look like " + failure->what())));
      }
      return;
    }
  }
  std::vector<Match> made = evenlight::match(shots, options);
  const int before = found.numbered;
  for (std::size_t i = 0; i < std::min(made.size(), count); ++i) {
    if (made[i].group == 0) continue;
    const Circle::Member& member = circle.members[i];
    found.groups[member.photo] = before + made[i].group;
    found.numbered = std::max(found.numbered, before + made[i].group);
    found.lights.emplace(task.job(member.photo).input,
                         LightFile{std::move(made[i].light), member.look.is_raw});
  }
  if (circle.leaders_place && found.numbered > before) found.groups[*circle.leaders_place] = found.numbered;
}

std::optional<std::vector<int>> Shoot::Impl::match(const Task& task, Reporter& reporter) {
  std::vector<Circle> circles = circles_of(task.plan, task.settings, edits);
  std::vector<Circle::Member*> members;
  for (Circle& circle : circles) {
    for (Circle::Member& member : circle.members) members.push_back(&member);
  }
  reporter.for_each(Progress::Stage::kLooking, members.size(), [&](std::size_t i) -> const Result* {
    // A photo that cannot be read matches nothing, and fails when its turn comes.
    const std::string& input = task.job(members[i]->photo).input;
    failure_of(input, [&] { members[i]->look = look(members[i]->settings, input); });
    return nullptr;
  });

  Matching found{.groups = std::vector<int>(task.plan.jobs.size()), .total = members.size()};
  for (const Circle& circle : circles) {
    if (!reporter.stops()) match(task, circle, reporter, found);
  }
  reporter.rethrow();
  if (reporter.stops()) return std::nullopt;
  const std::scoped_lock lock(mutex);
  matches = std::move(found.lights);
  return found.groups;
}

Corrector Shoot::Impl::corrector(const Task& task, const std::string& input,
                                 const std::optional<Edit>& trial) {
  const Edit edit = trial ? *trial : task.settings.edits ? edits.of(input) : Edit();
  const std::optional<Matched> matched = find(matches, input);
  if (edit.empty() && !matched && task.settings.like.empty()) return task.plain;
  Settings settings = edits.settings_of(task.settings, input, edit);
  if (matched && matched->has_value()) {
    settings.light = matched->value();
    settings.controls = controls_after_match(settings.controls);
  } else if (matched && !settings.like.empty()) {
    throw Error(matched->error());
  }
  return loaded(settings);
}

const char* Progress::stage_name() const {
  constexpr std::array kNames{"looking", "matching", "correcting"};
  return kNames[std::to_underlying(stage)];
}

const char* Result::status_name() const {
  constexpr std::array kNames{"corrected", "unchanged", "skipped", "planned", "failed", "cancelled"};
  return kNames[std::to_underlying(status)];
}

Shoot::Shoot(Plan plan, const Settings& settings) : impl_(std::make_unique<Impl>()) {
  change(std::move(plan), settings);
}
Shoot::Shoot(const std::vector<fs::path>& inputs, const fs::path& output, const Settings& settings)
    : Shoot(make_plan(inputs, output, settings.save), settings) {}
Shoot::Shoot(Shoot&& other) noexcept = default;
Shoot& Shoot::operator=(Shoot&& other) noexcept = default;
Shoot::~Shoot() = default;

Plan Shoot::plan() const { return impl_->task()->plan; }
std::size_t Shoot::size() const { return impl_->task()->plan.jobs.size(); }
Job Shoot::job(std::size_t photo) const { return impl_->task()->job(photo); }

void Shoot::change(Plan plan, const Settings& settings) {
  if (settings.light && settings.is_matched()) invalid("light excludes match, like and group");
  if (!settings.like.empty()) check_leader(settings.like);
  auto task = std::make_shared<const Impl::Task>(std::move(plan), settings, impl_->loaded(settings));
  const std::scoped_lock lock(impl_->mutex);
  impl_->current = std::move(task);
}

Edit Shoot::edit(std::size_t photo) const { return impl_->edits.of(job(photo).input); }
void Shoot::set_edit(std::size_t photo, const Edit& edit) { impl_->edits.set(job(photo).input, edit); }

std::optional<std::vector<int>> Shoot::match(const RunOptions& options) {
  Reporter reporter(options);
  return impl_->match(*impl_->task(), reporter);
}

Corrector Shoot::corrector(std::size_t photo, const std::optional<Edit>& trial) const {
  return impl_->corrector(*impl_->task(), job(photo).input, trial);
}

std::vector<Result> Shoot::correct(const RunOptions& options) {
  const auto task = impl_->task();
  const Plan& plan = task->plan;
  std::vector<std::size_t> photos(plan.jobs.size());
  std::ranges::iota(photos, 0UZ);
  if (options.only) photos = *options.only;
  std::vector<Result> results;
  results.reserve(photos.size());
  for (const std::size_t photo : photos) results.push_back({task->job(photo).input, task->job(photo).output});
  Reporter reporter(options);
  const std::optional<std::vector<int>> groups = impl_->match(*task, reporter);
  if (!groups) return results;

  const Export how{task->plain.settings().save.recipe + (task->settings.is_matched() ? " matched" : ""),
                   plan.to_folder, options.dry_run};
  reporter.for_each(Progress::Stage::kCorrecting, photos.size(), [&](std::size_t i) {
    const Job& job = plan.jobs[photos[i]];
    Result& result = results[i];
    const auto work = [&] { result = export_photo(impl_->corrector(*task, job.input), job, how); };
    if (std::optional<Error> error = failure_of(job.input, work))
      result = {.status = Result::Status::kFailed, .error = std::move(error)};
    result.input = job.input;
    result.output = job.output;
    result.group = (*groups)[photos[i]];
    return &result;
  });
  return results;
}

}  // namespace evenlight
