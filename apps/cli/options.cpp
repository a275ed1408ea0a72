#include "options.h"

namespace evenlight::cli {
namespace {

const std::string kUsualWarmth = "0.35";

// Adds options under one heading of the help.
struct OptionGroup {
  CLI::App& command;
  Settings& settings;
  std::string heading;

  CLI::Option* add(const std::string& name, const std::string& kind, const std::string& help) {
    const auto choose = [&chosen = settings, name](const std::string& value) { chosen.set(name, value); };
    return command.add_option("--" + name)->description(help)->each(choose)->type_name(kind)->group(heading);
  }

  void add_switch_off(const std::string& name, const std::string& help) {
    const auto choose = [&chosen = settings, name] { chosen.set(name, "false"); };
    command.add_flag_callback("--no-" + name, choose, help)->group(heading);
  }
};

}  // namespace

void add_method_options(CLI::App& command, Settings& settings) {
  OptionGroup group{command, settings, "Method"};
  std::string help = "How to find the light (default: " + methods().front().name + ")";
  for (const MethodInfo& method : methods()) help += "\n  " + method.name + ": " + method.description;
  group.add("method", "NAME", help);
  group.add("weights", "FILE", "Use these weights, not the built-in ones");
  group.add("presets", "SET", "blend: tfdcs (default) or tds");
  group.add_switch_off("judge", "field: correct in full, even a sunset or a light that is in doubt");
  group.add_switch_off("ensemble", "blend: weigh the presets at one scale, not three");
  group.add_switch_off("solver", "blend: skip the bilateral solver");
  group.add("consensus", "NAME", "gan: " + CLI::detail::join(consensuses(), ", ") + " (default: the first)");
  group.add("selector", "FILE", "gan: weights for --consensus learned");
  group.add("norm", "NUMBER", "grey-world and its kin: the Minkowski norm, from 1 to inf");
  group.add("sigma", "NUMBER", "grey-world and its kin: the blur, in thumbnail pixels");
}

void add_controls(CLI::App& command, Settings& settings) {
  OptionGroup group{command, settings, "Controls"};
  group.add("light", "FILE", "Use the light that estimate --save measured");
  group.add("strength", "NUMBER", "From 0, as shot, to 2 (default: 1)");
  group.add("local", "NUMBER", "From 0, one correction for the whole picture, to 1, even light (default)");
  group.add("keep-warmth", "[SHARE]",
            "Leave lamps this share of their glow (" + kUsualWarmth + " if none is given)");
  group.add("temperature", "KELVIN", "Make the result warmer, or cooler if negative");
  group.add("tint", "NUMBER", "Make the result more magenta, or greener if negative; up to 100");
  group.add("neutral", "X,Y", "This spot is grey: pixels from the top left, or X%,Y%. Repeatable")
      ->take_all();
  group.add("protect", "FILE", "A mask: where it is white, the picture stays as shot");
}

void add_format_options(CLI::App& command, Settings& settings) {
  OptionGroup group{command, settings, "Format"};
  group.add("format", "NAME",
            "jpeg, png, tiff, webp, avif or dng (default: the input's; jpeg for raw and HEIF)");
  group.add("quality", "1-100", "Of JPEG, WebP and AVIF (default: the input's, where it tells)");
  group.add("depth", "BITS", "8; 16 for PNG and TIFF; 10 or 12 for AVIF (default: the input's)");
  group.add("subsampling", "MODE", "Of JPEG's and AVIF's chroma: 444, 422 or 420 (default: the input's)");
}

std::vector<std::string> unambiguous(std::vector<std::string> words) {
  for (std::string& word : words) {
    if (word == "++" || (word.starts_with('[') && word.ends_with(']'))) word.insert(0, "./");
  }
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (*word == "--keep-warmth" && (word + 1 == words.end() || !CLI::Number(word[1]).empty()))
      *word += '=' + kUsualWarmth;
  }
  return words;
}

}  // namespace evenlight::cli
