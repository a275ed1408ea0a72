#include "commands.h"
#include "core/system/signals.h"
#include "options.h"
#include "terminal.h"

namespace evenlight::cli {
namespace {

struct Command {
  const char* name;
  const char* summary;
  Run (*add)(CLI::App&);
};

constexpr Command kCommands[] = {
    {"correct", "Correct photos", add_correct},
    {"edit", "Keep options beside photos, for correct to use", add_edit},
    {"estimate", "Describe the light of photos", add_estimate},
    {"eval", "Score methods on a data set", add_eval},
    {"serve", "Open a page to correct photos by eye", add_serve},
};

constexpr const char* kExamples = R"(Examples:
  evenlight correct room.jpg -o fixed.jpg
  evenlight correct shoot/ -o delivered/ --match
  evenlight estimate room.jpg --map light.png
  evenlight eval cube-plus/ --method grey-world

Exit status: 0 if all went well, 1 if a file failed, 2 for bad usage.)";

int run_command(std::vector<std::string> words) {
  CLI::App app("Automatic white balance for photos in mixed light.", "evenlight");
  app.set_version_flag("--version", std::string("evenlight ") + kVersion);
  app.require_subcommand(0, 1);
  std::map<std::string, Run> runs;
  for (const auto& [name, summary, add] : kCommands) runs[name] = add(*app.add_subcommand(name, summary));
  app.footer(kExamples);
  try {
    std::ranges::reverse(words);  // as CLI11 wants them
    app.parse(words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    complain(std::string(error.what()) + "; see --help");
    return kBadUsage;
  }
  if (!app.get_subcommands().empty()) return runs.at(app.get_subcommands().front()->get_name())();
  std::fputs(app.help().c_str(), stderr);
  return kBadUsage;
}

}  // namespace

int for_each_photo(const Plan& plan, const std::function<void(std::size_t)>& work) {
  if (plan.jobs.empty()) throw Error(Error::Code::kIo, "there are no pictures in the input");
  int status = 0;
  for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
    try {
      if (!plan.jobs[i].problem.empty()) throw Error(Error::Code::kIo, plan.jobs[i].problem);
      work(i);
    } catch (const Error& error) {
      if (!plan.to_folder) throw;
      complain(error.what());
      status = kFailed;
    }
  }
  return status;
}

}  // namespace evenlight::cli

int main(int argc, char** argv) {
  using namespace evenlight;
  survive_file_size_limit();
  try {
    const int status = cli::run_command(cli::unambiguous({argv + 1, argv + argc}));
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
