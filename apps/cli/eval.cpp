#include <numeric>

#include "commands.h"
#include "json.h"
#include "options.h"
#include "terminal.h"

namespace evenlight::cli {
namespace {

struct EvalArguments {
  std::string folder;
  Settings settings;
  EvalOptions options;
  bool json = false;
};

// The mean errors of the pictures in doubt and of the others, if there are both.
std::optional<std::pair<double, double>> split_by_doubt(const MethodResult& method, const Errors& errors) {
  const std::size_t others = errors.values.size() - method.doubtful.size();
  if (method.doubtful.empty() || others == 0) return std::nullopt;
  double sum = 0;
  for (const std::size_t i : method.doubtful) sum += errors.values[i];
  return std::pair(
      sum / static_cast<double>(method.doubtful.size()),
      (std::reduce(errors.values.begin(), errors.values.end()) - sum) / static_cast<double>(others));
}

void print_json_lines(const Evaluation& evaluation) {
  for (const MethodResult& method : evaluation.methods) {
    Json json{{"method", method.label},
              {"layout", evaluation.layout},
              {"pictures", evaluation.pictures.size()},
              {"doubtful", method.doubtful.size()}};
    for (const std::string& metric : evaluation.metrics) {
      const Errors& errors = method.errors.at(metric);
      Json& entry = json[metric];
      for (const auto& [name, value] : kStatistics) entry[name] = errors.statistics.*value;
      entry["worst_picture"] = evaluation.pictures[errors.worst];
      if (const auto split = split_by_doubt(method, errors)) {
        entry["mean_doubtful"] = split->first;
        entry["mean_others"] = split->second;
      }
      for (const auto& [name, value] : kStatistics) {
        if (value != &Statistics::max) entry["intervals"][name] = {errors.low.*value, errors.high.*value};
      }
    }
    print(json);
  }
}

void print_tables(const Evaluation& evaluation) {
  say(stdout, "{} picture{} ({})\n", evaluation.pictures.size(), evaluation.pictures.size() == 1 ? "" : "s",
      evaluation.layout);
  for (const std::string& metric : evaluation.metrics) {
    say(stdout, "\n{:16}", metric);
    for (const auto& [name, value] : kStatistics) say(stdout, "{:>9}", name);
    say(stdout, "  {:17}{}\n", "95% of the mean", "worst picture");
    for (const MethodResult& method : evaluation.methods) {
      const Errors& errors = method.errors.at(metric);
      say(stdout, "{:16}", method.label);
      for (const auto& [name, value] : kStatistics) say(stdout, "{:9.2f}", errors.statistics.*value);
      say(stdout, " {:8.2f}–{:<8.2f} {}\n", errors.low.mean, errors.high.mean,
          printable(evaluation.pictures[errors.worst]));
      if (const auto split = split_by_doubt(method, errors))
        say(stdout, "{:16}{:9.2f} for the {} in doubt, and {:.2f} for the others\n", "", split->first,
            method.doubtful.size(), split->second);
    }
  }
}

int run_eval(const EvalArguments& arguments) {
  const bool prints_a_file = arguments.options.csv == "-" || arguments.options.report == "-";
  if (prints_a_file && arguments.json)
    throw Error(Error::Code::kInvalidArgument,
                "--json cannot share standard output; name a file for the other");
  ProgressBar bar("scoring");
  const Evaluation evaluation =
      evaluate(arguments.folder, arguments.settings.method, arguments.options,
               [&](int done, int total) { done < total ? bar.show(done, total) : bar.clear(); });
  if (arguments.json) {
    print_json_lines(evaluation);
  } else if (!prints_a_file) {
    print_tables(evaluation);
  }
  std::fflush(stdout);
  for (const std::string& fault : evaluation.faults) complain(fault);
  return evaluation.faults.empty() ? 0 : kFailed;
}

}  // namespace

Run add_eval(CLI::App& command) {
  const auto arguments = std::make_shared<EvalArguments>();
  EvalOptions& options = arguments->options;
  command.add_option("folder", arguments->folder, "The data set")->required()->type_name("FOLDER");
  command.add_flag("--json", arguments->json, "Print a line of JSON for each method");
  command.add_option("--report", options.report, "Save a web page that compares the methods")
      ->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--csv", [&options](const std::string& file) { options.csv = file.empty() ? "-" : file; },
          "Save a row for each picture and method (default: print them)")
      ->expected(0, 1)
      ->type_name("[FILE]");
  command.add_flag("--overwrite", options.overwrite, "Replace an existing report or CSV");
  command.add_flag("--srgb", options.srgb,
                   "Render linear camera data, and score pictures in place of lights");
  command.add_flag("--post-capture", options.post_capture,
                   "blend: make the presets from the daylight picture, as for a finished photo");
  command.add_flag("--good-photos", options.good_photos,
                   "The folder holds photos that need no correction: measure how much they change");
  command.add_flag("--again", options.again, "Also measure how much a result changes when corrected again");
  add_options(
      command, [](const OptionInfo& option) { return option.group == OptionInfo::Group::kMethod; },
      arguments->settings);
  command.footer(R"(--method and --consensus also take all, or a list with commas.

Examples:
  evenlight eval cube-plus/ --method grey-world --json
  evenlight eval cube-plus/ --method gan --consensus all
  evenlight eval my-pairs/ --method all --report report.html --csv scores.csv
  evenlight eval portfolio/ --good-photos --again)");
  return [arguments] { return run_eval(*arguments); };
}

}  // namespace evenlight::cli
