// The settings in a request's query.
#pragma once

#include "shoot.h"

namespace evenlight::web {

struct Choices {
  /// Takes the options that the page has. Those that name a file take an upload's id.
  Choices(const std::multimap<std::string, std::string>& query, Shoot& shoot);

  /// The command that makes the same file, for a POSIX shell.
  [[nodiscard]] std::string command(const std::vector<fs::path>& inputs, const fs::path& output) const;

  Settings settings;
  bool match = false;
  std::optional<Light> matched;    ///< What `Series` has made of `match`.
  std::string method;              ///< The same for all choices that estimate alike.
  std::vector<std::string> words;  ///< As the command line has them.
};

}  // namespace evenlight::web
