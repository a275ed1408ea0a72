#include "batch.h"
#include "commands.h"
#include "options.h"

namespace evenlight::cli {

Run add_correct(CLI::App& command) {
  struct Arguments {
    std::vector<std::string> inputs;
    std::string output;
    Settings settings;
    BatchOptions batch;
  };
  const auto arguments = std::make_shared<Arguments>();
  auto& [inputs, output, settings, batch] = *arguments;
  command.add_option("inputs", inputs, "Files or folders; - is standard input")
      ->required()
      ->type_name("PATH");
  command.add_option("-o,--output", output, "A file or a folder; - is standard output")
      ->required()
      ->type_name("PATH");
  command.add_flag("--overwrite", settings.save.overwrite,
                   "Replace existing outputs; inputs are never replaced");
  CLI::Option* match = command.add_flag("--match", batch.match, "Give pictures of one place one look");
  command.add_flag("--json", batch.json, "Print a line of JSON for each file");
  command.add_flag("--dry-run", batch.dry_run, "Say what would be done, and write nothing");
  command
      .add_option("-j,--jobs", batch.jobs,
                  "Pictures to work on at once (default: one per core, as memory allows)")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("COUNT");
  add_controls(command, settings);
  add_format_options(command, settings);
  add_method_options(command, settings);
  match->excludes("--light");
  command.footer(R"(Examples:
  evenlight correct room.jpg -o fixed.jpg
  evenlight correct shoot/ -o delivered/ --match --keep-warmth
  evenlight correct IMG_1.CR3 -o edit.dng --neutral 40%,25%
  cat room.jpg | evenlight correct - -o - > fixed.jpg)");

  return [arguments] {
    auto& [inputs, output, settings, batch] = *arguments;
    if (output == "-" && batch.json)
      throw Error(Error::Code::kInvalidArgument, "--json and -o - cannot share standard output");
    const Corrector corrector(settings);
    return run_batch(make_plan({inputs.begin(), inputs.end()}, output, settings.save), corrector, batch);
  };
}

}  // namespace evenlight::cli
