#include "commands.h"
#include "json.h"
#include "options.h"
#include "terminal.h"

namespace evenlight::cli {
namespace {

struct EvalArguments {
  std::string folder;
  Settings settings;
  bool json = false;
};

int run_eval(const EvalArguments& arguments) {
  const MethodOptions& method = arguments.settings.method;
  ProgressBar bar;
  const Evaluation evaluation =
      evaluate(arguments.folder, Estimator(method), [&](int done, int total) { bar.show(done, total); });
  bar.clear();
  if (arguments.json) {
    Json json{
        {"method", method.name}, {"layout", evaluation.layout}, {"pictures", evaluation.pictures.size()}};
    for (const auto& [metric, s] : evaluation.statistics) {
      json[metric] = {{"mean", s.mean}, {"median", s.median},   {"q1", s.q1},
                      {"q3", s.q3},     {"trimean", s.trimean}, {"worst25", s.worst25}};
    }
    print(json);
    return 0;
  }
  std::printf("%s on %zu pictures (%s)\n%-12s%9s%9s%9s%9s%9s%9s\n", method.name.c_str(),
              evaluation.pictures.size(), evaluation.layout.c_str(), "", "mean", "median", "q1", "q3",
              "trimean", "worst25");
  for (const auto& [metric, s] : evaluation.statistics) {
    std::printf("%-12s%9.2f%9.2f%9.2f%9.2f%9.2f%9.2f\n", metric.c_str(), s.mean, s.median, s.q1, s.q3,
                s.trimean, s.worst25);
  }
  return 0;
}

}  // namespace

Run add_eval(CLI::App& command) {
  const auto arguments = std::make_shared<EvalArguments>();
  command.add_option("folder", arguments->folder, "The data set")->required()->type_name("FOLDER");
  command.add_flag("--json", arguments->json, "Print JSON");
  add_method_options(command, arguments->settings);
  command.footer("Example:\n  evenlight eval cube-plus/ --method grey-world --json");
  return [arguments] { return run_eval(*arguments); };
}

}  // namespace evenlight::cli
