#include "../web/serve.h"

#include "commands.h"

namespace evenlight::cli {

Run add_serve(CLI::App& command) {
  const auto options = std::make_shared<web::ServeOptions>();
  command.add_option("folder", options->folder, "The photos to show; others can be dropped on the page")
      ->type_name("FOLDER");
  command.add_option("-o,--output", options->output, "Where exports go (default: FOLDER/corrected)")
      ->type_name("FOLDER");
  command.add_option("--weights", options->weights, "Use these weights for field, not the built-in ones")
      ->type_name("FILE");
  command
      .add_option("--port", options->port, "The port on 127.0.0.1 (default: 6504, or any if that is taken)")
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N");
  command.add_option("--upload-limit", options->upload_megabytes, "The largest file to drop (default: 512)")
      ->check(CLI::Range(1, 1 << 20).description(""))
      ->type_name("MB");
  command.footer("Example:\n  evenlight serve shoot/ -o delivered/");

  return [options]() -> int { web::serve(*options); };
}

}  // namespace evenlight::cli
