#include "choices.h"

#include <algorithm>
#include <set>

#include "refusal.h"

namespace evenlight::web {
namespace {

using Names = std::set<std::string>;

std::string for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("%+,-./:_").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string result = "'";
  for (const char c : word) result += c == '\'' ? "'\\''" : std::string(1, c);
  return result + '\'';
}

std::string as_argument(const fs::path& path) { return path.string().starts_with('-') ? "." / path : path; }

}  // namespace

Choices::Choices(const std::multimap<std::string, std::string>& query, Shoot& shoot) {
  static const Names kOfMethods{"method", "judge",     "presets", "ensemble",
                                "solver", "consensus", "norm",    "sigma"};
  static const Names kOthers{"strength", "local",  "keep-warmth", "temperature", "tint",
                             "neutral",  "format", "quality",     "depth",       "overwrite"};
  for (const auto& [name, value] : query) {
    if (name == "side") continue;
    if (name == "match") {
      match = value == "true" && !query.contains("light");
      if (match) words.emplace_back("--match");
      continue;
    }
    if (name == "light" || name == "protect") {
      const File file = shoot.find(value, name);
      if (name == "light") {
        settings.set(name, file.path.string());
      } else {
        settings.controls.protect = shoot.mask(file);
      }
      words.insert(words.end(), {"--" + name, as_argument(file.argument)});
      continue;
    }
    if (!kOfMethods.contains(name) && !kOthers.contains(name))
      throw Refusal(Status::kBadRequest, "the page has no option " + name);
    settings.set(name, value);
    if (kOfMethods.contains(name)) method.append(name).append("=").append(value).append(" ");

    if (name == "judge" || name == "ensemble" || name == "solver") {
      if (value == "false") words.push_back("--no-" + name);
    } else if (name != "overwrite") {
      words.insert(words.end(), {"--" + name, value});
    }
  }
}

std::string Choices::command(const std::vector<fs::path>& inputs, const fs::path& output) const {
  std::string line = "evenlight correct";
  for (const fs::path& input : inputs) line += ' ' + for_shell(as_argument(input));
  line += " -o " + for_shell(as_argument(output));
  for (const std::string& word : words) line += ' ' + for_shell(word);
  return line;
}

}  // namespace evenlight::web
