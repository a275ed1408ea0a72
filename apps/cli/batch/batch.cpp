#include "batch/batch.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "batch/log.h"
#include "commands.h"

namespace evenlight::cli {
namespace {

std::atomic<int> stop_signal = 0;

// The pictures in hand are finished. A second signal ends the program at once.
void stop_on_signals() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { stop_signal = signal; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

int usual_jobs() {
  constexpr long kBytesPerJob = 1500L << 20;  // a large raw file
  const long memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return static_cast<int>(
      std::clamp<long>(memory / kBytesPerJob, 1, tbb::this_task_arena::max_concurrency()));
}

// Cores that have no job of their own help with the others.
void for_each_job(const Plan& plan, int at_once, const std::function<void(std::size_t)>& work) {
  if (plan.jobs.size() == 1) return work(0);
  std::size_t started = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (started == plan.jobs.size() || stop_signal != 0) flow.stop();
    return started++;
  };
  tbb::parallel_pipeline(at_once > 0 ? at_once : usual_jobs(),
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
                             tbb::make_filter<std::size_t, void>(tbb::filter_mode::parallel, work));
}

// `local` acts here and not afterwards, when it would pull each picture towards its own mean again.
std::vector<Match> match_jobs(const Plan& plan, const Corrector& corrector, int at_once) {
  std::vector<Shot> shots(plan.jobs.size());
  ProgressBar bar;
  std::mutex mutex;
  int done = 0;
  for_each_job(plan, at_once, [&](std::size_t i) {
    try {
      const Photo photo = Photo::open(plan.jobs[i].input);
      const Light light = corrector.estimator().estimate(photo.image());
      shots[i] =
          Shot(photo.image(), adjust(light, photo.image(), {.local = corrector.settings().controls.local}),
               photo.time());
    } catch (const Error&) {
      // The file is named when its turn to be corrected comes.
    }
    const std::scoped_lock lock(mutex);
    bar.show(++done, static_cast<int>(shots.size()));
  });
  return stop_signal == 0 ? match(shots) : std::vector<Match>();
}

// Saves decoding a picture only to be refused. An unchanged copy has the input's size, and counts as done.
void refuse_early(const Job& job) {
  std::error_code missing;
  if (job.output != "-" && fs::is_regular_file(job.output, missing) &&
      fs::file_size(job.output, missing) != fs::file_size(job.input, missing)) {
    throw Error(Error::Code::kExists, job.output + ": already exists; --overwrite replaces it");
  }
}

struct Batch {
  const Plan& plan;
  const Corrector& corrector;
  const BatchOptions& options;

  // `matched` is null for a picture that stands alone.
  Status run(const Job& job, const Light* matched) const {
    if (!job.problem.empty()) throw Error(Error::Code::kIo, job.problem);
    SaveOptions save = corrector.settings().save;
    if (!plan.to_folder) save.recipe.clear();  // only a batch is taken up again
    if (matched != nullptr) {
      const std::vector<std::uint8_t> light = LightFile{*matched}.bytes();
      save.recipe.append(light.begin(), light.end());
    }
    if (!save.overwrite) {
      if (plan.to_folder && is_made_from(job.output, job.input, save.recipe)) return Status::kSkipped;
      refuse_early(job);
    }
    if (options.dry_run) {
      if (job.input != "-") static_cast<void>(fs::file_size(job.input));
      return Status::kPlanned;
    }

    Photo photo = Photo::open(job.input);
    if (matched != nullptr) {
      Controls controls = corrector.settings().controls;
      controls.local = 1;
      photo.apply(*matched, controls);
    } else {
      corrector.correct(photo);
    }
    if (plan.to_folder) fs::create_directories(fs::path(job.output).parent_path());
    photo.save(job.output, save);
    return Status::kCorrected;
  }
};

}  // namespace

int run_batch(const Plan& plan, const Corrector& corrector, const BatchOptions& options) {
  if (plan.jobs.empty()) throw Error(Error::Code::kIo, "there are no pictures in the input");
  BatchLog log(plan, options);
  const bool several = plan.jobs.size() > 1;
  if (several) stop_on_signals();
  const std::vector<Match> matches =
      options.match && several ? match_jobs(plan, corrector, options.jobs) : std::vector<Match>();
  for_each_job(plan, options.jobs, [&](std::size_t i) {
    const Job& job = plan.jobs[i];
    const int group = matches.empty() ? 0 : matches[i].group;
    try {
      log.add(job, Batch{plan, corrector, options}.run(job, group > 0 ? &matches[i].light : nullptr), group);
    } catch (const fs::filesystem_error& error) {
      log.add(job, Status::kFailed, group, error.path1().string() + ": " + error.code().message());
    } catch (const std::exception& error) {
      const std::string message = error.what();
      const bool named =
          job.input == "-" || message.starts_with(job.input + ':') || message.starts_with(job.output + ':');
      log.add(job, Status::kFailed, group, named ? message : job.input + ": " + message);
    }
  });

  int groups = 0;
  for (const Match& one : matches) groups = std::max(groups, one.group);
  log.summarise(groups);
  if (stop_signal != 0) return 128 + stop_signal;
  return log.count(Status::kFailed) > 0 ? kFailed : 0;
}

}  // namespace evenlight::cli
