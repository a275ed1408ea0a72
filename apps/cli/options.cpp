#include "options.h"

#include <utility>

namespace evenlight::cli {
namespace {

using Kind = OptionInfo::Kind;

std::string help_of(const OptionInfo& option) {
  std::string help = option.help;
  if (option.kind == Kind::kFlag && option.usual == "true")
    help = "Do not " + CLI::detail::to_lower(help.substr(0, 1)) + help.substr(1);
  if (!option.methods.empty())
    help = (option.methods.size() > 3 ? option.methods.front() + " and its kin"
                                      : CLI::detail::join(option.methods, ", ")) +
           ": " + help;
  std::ostringstream notes;
  if (option.name != "method" && !option.choices.empty())
    notes << "; " << CLI::detail::join(option.choices, ", ");
  if (std::isfinite(option.least)) notes << "; from " << option.least;
  if (option.most < 100000) notes << " to " << option.most;
  if (option.kind != Kind::kFlag && !option.usual.empty()) notes << "; default: " << option.usual;
  if (!option.bare.empty()) notes << "; without a value: " << option.bare;
  if (option.repeats()) notes << "; repeatable";
  if (!notes.str().empty()) help += " (" + notes.str().substr(2) + ')';
  if (option.name == "method") {
    for (const MethodInfo& method : methods()) help += "\n  " + method.name + ": " + method.description;
  }
  return help;
}

}  // namespace

void add_options(CLI::App& command, const std::function<bool(const OptionInfo&)>& wanted,
                 const SetOption& set) {
  constexpr std::array kHeadings{"Controls", "Shoot", "Output", "Method"};
  for (const OptionInfo& option : all_options()) {
    if (!wanted(option)) continue;
    CLI::Option* added = nullptr;
    if (option.kind == Kind::kFlag) {
      const auto add_flag = [&](bool value) {
        return command.add_flag_callback((value ? "--" : "--no-") + option.name, [set, &option, value] {
          set(option.name, value ? "true" : "false");
        });
      };
      const bool is_on = option.usual == "true";
      added = add_flag(!is_on);
      // The default is worth giving only to outrank an edit, so the help leaves it out.
      if (option.in_edits) add_flag(is_on)->group("");
    } else {
      added = command.add_option("--" + option.name)->each([set, &option](const std::string& value) {
        set(option.name, value);
      });
      added->type_name(option.bare.empty() ? option.value : '[' + option.value + ']');
      if (option.repeats()) added->take_all();
    }
    added->description(help_of(option))->group(kHeadings[std::to_underlying(option.group)]);
  }
}

void add_options(CLI::App& command, const std::function<bool(const OptionInfo&)>& wanted,
                 Settings& settings) {
  add_options(command, wanted,
              [&settings](const std::string& name, const std::string& value) { settings.set(name, value); });
}

std::vector<std::string> unambiguous(std::vector<std::string> words) {
  for (std::string& word : words) {
    if (word == "++" || (word.starts_with('[') && word.ends_with(']'))) word.insert(0, "./");
  }
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    for (const OptionInfo& option : all_options()) {
      if (!option.bare.empty() && *word == "--" + option.name &&
          (word + 1 == words.end() || !CLI::Number(word[1]).empty()))
        *word += '=' + option.bare;
    }
  }
  return words;
}

}  // namespace evenlight::cli
