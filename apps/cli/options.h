// The options that several commands share. Settings::set gives them their meaning.
#pragma once

#include "commands.h"

namespace evenlight::cli {

struct Choices {
  Settings settings;
  std::string recipe;  ///< All that was chosen, with the contents of the files that were named.
};

void add_method_options(CLI::App& command, Choices& choices);
void add_controls(CLI::App& command, Choices& choices);
void add_format_options(CLI::App& command, Choices& choices);

/// Gives a bare --keep-warmth its usual share, so that it does not swallow the next file name.
std::vector<std::string> with_implied_values(std::vector<std::string> words);

}  // namespace evenlight::cli
