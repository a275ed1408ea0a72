// The options that several commands share. Settings::set gives them their meaning.
#pragma once

#include "commands.h"

namespace evenlight::cli {

void add_method_options(CLI::App& command, Settings& settings);
void add_controls(CLI::App& command, Settings& settings);
void add_format_options(CLI::App& command, Settings& settings);

/// Gives a bare --keep-warmth its usual share, so that it does not swallow the next file name.
std::vector<std::string> with_implied_values(std::vector<std::string> words);

}  // namespace evenlight::cli
