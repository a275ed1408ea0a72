#include <CLI/CLI.hpp>
#include <csignal>

#include "commands.h"
#include "terminal.h"

namespace evenlight::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  evenlight correct room.jpg -o fixed.jpg
  evenlight correct shoot/ -o delivered/
  evenlight estimate room.jpg --map light.png
  evenlight eval cube-plus/ --method grey-world

Exit status: 0 if all went well, 1 if a file failed, 2 for bad usage.)";

// Adds an option that takes one of a few words.
template <typename Target, typename Value>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target,
                        const std::map<std::string, Value>& choices, const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&target, choices](const std::string& word) { target = choices.at(word); }, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void add_method_options(CLI::App& command, MethodOptions& options) {
  std::string help = "How to find the light (default: " + options.name + ")";
  for (const MethodInfo& method : methods()) help += "\n  " + method.name + ": " + method.description;
  command.add_option("--method", options.name, help)->type_name("NAME");
  command.add_option("--weights", options.weights, "Use these weights, not the built-in ones")
      ->type_name("FILE");
  const std::string group = "Options of single methods";
  command.add_option("--presets", options.presets, "blend: tfdcs (default) or tds")
      ->type_name("SET")
      ->group(group);
  command.add_flag("!--no-ensemble", options.ensemble, "blend: weigh the presets at one scale, not three")
      ->group(group);
  command.add_flag("!--no-solver", options.solver, "blend: skip the bilateral solver")->group(group);
  command
      .add_option("--consensus", options.consensus,
                  "gan: " + CLI::detail::join(consensuses(), ", ") + " (default: the first)")
      ->type_name("NAME")
      ->group(group);
  command.add_option("--selector", options.selector, "gan: weights for --consensus learned")
      ->type_name("FILE")
      ->group(group);
  command.add_option("--norm", options.norm, "grey-world and its kin: the Minkowski norm, from 1 to inf")
      ->group(group);
  command.add_option("--sigma", options.sigma, "grey-world and its kin: the blur, in thumbnail pixels")
      ->group(group);
}

CLI::App* add_correct(CLI::App& app, CorrectArguments& arguments) {
  CLI::App& command = *app.add_subcommand("correct", "Correct photos");
  command.add_option("inputs", arguments.inputs, "Files or folders; - is standard input")
      ->required()
      ->type_name("PATH");
  command.add_option("-o,--output", arguments.output, "A file or a folder; - is standard output")
      ->required()
      ->type_name("PATH");
  command.add_flag("--overwrite", arguments.save.overwrite,
                   "Replace existing outputs; inputs are never replaced");
  add_method_options(command, arguments.method);
  command.add_option("--quality", arguments.save.quality, "JPEG quality (default: the source's)")
      ->check(CLI::Range(1, 100));
  add_choice(command, "--subsampling", arguments.save.subsampling,
             std::map<std::string, Subsampling>{
                 {"444", Subsampling::k444}, {"422", Subsampling::k422}, {"420", Subsampling::k420}},
             "JPEG chroma subsampling (default: the source's)");
  command.footer(R"(Examples:
  evenlight correct room.jpg -o fixed.jpg
  evenlight correct shoot/ -o delivered/
  cat room.jpg | evenlight correct - -o - > fixed.jpg)");
  return &command;
}

CLI::App* add_estimate(CLI::App& app, EstimateArguments& arguments) {
  CLI::App& command = *app.add_subcommand("estimate", "Describe the light of a photo");
  command.add_option("input", arguments.input, "A file; - is standard input")->required()->type_name("FILE");
  command.add_flag("--json", arguments.json, "Print JSON");
  command.add_option("--map", arguments.map, "Save a picture of the light")->type_name("FILE");
  command
      .add_option("--weight-maps", arguments.weight_maps,
                  "blend: save the weights of each preset as pictures")
      ->type_name("FOLDER");
  command.add_flag("--overwrite", arguments.overwrite, "Replace existing outputs");
  add_method_options(command, arguments.method);
  command.footer("Example:\n  evenlight estimate room.jpg --json --map light.png");
  return &command;
}

CLI::App* add_eval(CLI::App& app, EvalArguments& arguments) {
  CLI::App& command = *app.add_subcommand("eval", "Score a method on a data set");
  command.add_option("folder", arguments.folder, "The data set")->required()->type_name("FOLDER");
  command.add_flag("--json", arguments.json, "Print JSON");
  add_method_options(command, arguments.method);
  command.footer("Example:\n  evenlight eval cube-plus/ --method grey-world --json");
  return &command;
}

int run(int argc, char** argv) {
  CLI::App app("Automatic white balance for photos in mixed light.", "evenlight");
  app.set_version_flag("--version", std::string("evenlight ") + kVersion);
  app.require_subcommand(0, 1);
  CorrectArguments correct;
  EstimateArguments estimate;
  EvalArguments eval;
  const CLI::App* correcting = add_correct(app, correct);
  const CLI::App* estimating = add_estimate(app, estimate);
  const CLI::App* evaluating = add_eval(app, eval);
  app.footer(kExamples);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    complain(std::string(error.what()) + "; see --help");
    return kBadUsage;
  }
  if (*correcting) return run_correct(correct);
  if (*estimating) return run_estimate(estimate);
  if (*evaluating) return run_eval(eval);
  std::fputs(app.help().c_str(), stderr);
  return kBadUsage;
}

}  // namespace
}  // namespace evenlight::cli

int main(int argc, char** argv) {
  using namespace evenlight;
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is an error like a full disk
  try {
    const int status = cli::run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw Error(Error::Code::kIo, "standard output could not be written");
    return status;
  } catch (const Error& error) {
    cli::complain(error.what());
    return error.code() == Error::Code::kInvalidArgument ? cli::kBadUsage : cli::kFailed;
  } catch (const std::exception& error) {
    cli::complain(error.what());
    return cli::kFailed;
  }
}
