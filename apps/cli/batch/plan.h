// Which files a call of `correct` reads, and where each result goes.
#pragma once

#include "evenlight/evenlight.h"

namespace evenlight::cli {

namespace fs = std::filesystem;

struct Job {
  std::string input;
  std::string output;
  std::string problem;  ///< Why it cannot be done, if that is known beforehand.
};

struct Plan {
  std::vector<Job> jobs;
  bool to_folder = false;
  int passed_over = 0;  ///< Files in folders that are neither pictures, sidecars nor hidden.
};

/// Writes nothing. Throws Error for bad usage.
Plan make_plan(const std::vector<fs::path>& inputs, const fs::path& output, const SaveOptions& save);

}  // namespace evenlight::cli
