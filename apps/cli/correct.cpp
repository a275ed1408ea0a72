#include "commands.h"
#include "terminal.h"

namespace evenlight::cli {

int run_correct(const CorrectArguments& arguments) {
  namespace fs = std::filesystem;
  const Estimator estimator(arguments.method);
  const bool to_folder =
      arguments.inputs.size() > 1 || arguments.output.ends_with('/') || fs::is_directory(arguments.output);
  if (to_folder) fs::create_directories(arguments.output);
  int status = 0;
  for (const fs::path input : arguments.inputs) {
    try {
      Photo photo = Photo::open(input);
      photo.correct(estimator);
      photo.save(to_folder ? arguments.output / input.filename() : fs::path(arguments.output),
                 arguments.save);
    } catch (const Error& error) {
      complain(error.what());
      status = kFailed;
    }
  }
  return status;
}

}  // namespace evenlight::cli
