// What the command asks of the page's server.
#pragma once

#include <filesystem>
#include <optional>

namespace evenlight::web {

struct ServeOptions {
  std::filesystem::path folder;   ///< If empty, the page has only the photos that are dropped on it.
  std::filesystem::path output;   ///< If empty, "corrected" in that folder.
  std::filesystem::path weights;  ///< Of `field`. If empty, the built-in ones.
  std::optional<int> port;        ///< 0 is any free one. If not set, the usual one or else any.
  int upload_megabytes = 512;     ///< For one file.
};

/// Serves the page until a signal ends the process. Throws Error if it cannot start.
[[noreturn]] void serve(const ServeOptions& options);

}  // namespace evenlight::web
