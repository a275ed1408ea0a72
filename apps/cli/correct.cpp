#include "batch_log.h"
#include "commands.h"
#include "core/system/signals.h"
#include "options.h"

namespace evenlight::cli {
namespace {

struct CorrectArguments {
  std::vector<std::string> inputs;
  std::string output;
  Settings settings;
  RunOptions run;
  bool json = false;
};

int run_correct(const CorrectArguments& arguments) {
  const auto& [inputs, output, settings, chosen, json] = arguments;
  if (output == "-" && json)
    throw Error(Error::Code::kInvalidArgument, "--json and -o - cannot share standard output");
  const Plan plan = make_plan({inputs.begin(), inputs.end()}, output, settings.save);
  Shoot shoot(plan, settings);
  if (plan.jobs.empty()) throw Error(Error::Code::kIo, "there are no pictures in the input");
  if (plan.jobs.size() > 1) catch_first_stop();  // the pictures in hand are finished
  BatchLog log(json, chosen.dry_run);
  RunOptions run = chosen;
  run.on_progress = [&](const Progress& progress) {
    log.show(progress);
    return stop_signal() == 0;
  };
  const std::vector<Result> results = shoot.correct(run);
  log.summarise(plan, results, settings.is_matched());
  if (stop_signal() != 0) return 128 + stop_signal();
  return std::ranges::count(results, Result::Status::kFailed, &Result::status) > 0 ? kFailed : 0;
}

}  // namespace

Run add_correct(CLI::App& command) {
  const auto arguments = std::make_shared<CorrectArguments>();
  command.add_option("inputs", arguments->inputs, "Files or folders; - is standard input")
      ->required()
      ->type_name("PATH");
  command.add_option("-o,--output", arguments->output, "A file or a folder; - is standard output")
      ->required()
      ->type_name("PATH");
  command.add_flag("--json", arguments->json, "Print a line of JSON for each file");
  command.add_flag("--dry-run", arguments->run.dry_run, "Say what would be done, and write nothing");
  command
      .add_option("-j,--jobs", arguments->run.jobs,
                  "Pictures to work on at once (default: one per core, as memory allows)")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("COUNT");
  add_options(command, [](const OptionInfo& /*option*/) { return true; }, arguments->settings);
  command.footer(R"(Examples:
  evenlight correct room.jpg -o fixed.jpg
  evenlight correct shoot/ -o delivered/ --match --brighten --resize 2048 --srgb
  evenlight correct IMG_1.CR3 -o edit.dng --neutral 40%,25%
  cat room.jpg | evenlight correct - -o - > fixed.jpg)");
  return [arguments] { return run_correct(*arguments); };
}

}  // namespace evenlight::cli
