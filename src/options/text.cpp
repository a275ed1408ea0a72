#include "options/text.h"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "core/bytes.h"

namespace evenlight {
namespace {

template <typename Number>
Number parsed(const OptionText& option, const char* wanted) {
  const std::string& text = option.text;
  Number value{};
  const char* end = text.data() + text.size();
  const char* start = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  if (std::from_chars(start, end, value) != std::from_chars_result{end, std::errc()}) option.refuse(wanted);
  return value;
}

double share_of(const OptionText& option) {
  if (!option.text.ends_with('%')) option.refuse("a share of the longer side, such as 5%");
  return OptionText{option.name, option.text.substr(0, option.text.size() - 1)}.number() / 100;
}

}  // namespace

void OptionText::refuse(const std::string& wanted) const {
  invalid(name + " is \"" + text + "\", not " + wanted);
}

void OptionText::refuse_as_none_of(const std::vector<std::string>& choices) const {
  refuse("one of " + std::ranges::to<std::string>(std::views::join_with(choices, std::string_view(", "))));
}

double OptionText::number() const { return parsed<double>(*this, "a number"); }
int OptionText::whole() const { return parsed<int>(*this, "a whole number"); }

std::size_t OptionText::choice(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) refuse_as_none_of(choices);
  return found - choices.begin();
}

Spot OptionText::spot() const {
  const std::vector<std::string> parts = split(text, ',');
  if (parts.size() < 2 || parts.size() > 3 || parts[0].ends_with('%') != parts[1].ends_with('%'))
    refuse("X,Y or X%,Y%");
  Spot spot{.relative = parts[0].ends_with('%')};
  const auto place = [&](const std::string& part) {
    return spot.relative ? share_of({name, part}) : OptionText{name, part}.number();
  };
  spot.x = place(parts[0]);
  spot.y = place(parts[1]);
  if (parts.size() == 3)
    spot.reach = parts[2] == "all" ? Spot::kWholePhoto : share_of({"a spot's reach", parts[2]});
  return spot;
}

Stroke OptionText::stroke() const {
  std::vector<std::string> words = split(text, ' ');
  std::erase(words, "");
  if (words.size() < 3) refuse("an effect, a radius and points, as in \"warmer 3% 10%,20% 30%,25%\"");
  const std::size_t effect =
      OptionText{"a stroke's effect", words[0]}.choice({"neutral", "as-shot", "warmer", "cooler"});
  Stroke stroke{static_cast<Stroke::Effect>(effect), share_of({"a stroke's radius", words[1]})};
  for (std::size_t i = 2; i < words.size(); ++i)
    stroke.points.push_back(OptionText{"a stroke's point", words[i]}.spot());
  return stroke;
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 15).ptr};
}

std::vector<std::string> split(const std::string& text, char separator) {
  return std::views::split(text, separator) | std::ranges::to<std::vector<std::string>>();
}

}  // namespace evenlight
