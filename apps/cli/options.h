// The options that several commands share. Settings::set gives them their meaning.
#pragma once

#include "commands.h"

namespace evenlight::cli {

void add_method_options(CLI::App& command, Settings& settings);
void add_controls(CLI::App& command, Settings& settings);
void add_format_options(CLI::App& command, Settings& settings);

/// Rewrites what CLI11 would misread: names such as [2024], which it takes for lists, and a bare
/// --keep-warmth, which would swallow the next name.
std::vector<std::string> unambiguous(std::vector<std::string> words);

}  // namespace evenlight::cli
