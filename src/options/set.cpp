// From text to the values in Settings.
#include "options/check.h"
#include "options/text.h"

namespace evenlight {
namespace {

using Text = const OptionText&;
using Info = const OptionInfo&;

void read(Text text, Info /*info*/, bool& value) { value = text.choice({"false", "true"}) == 1; }
void read(Text text, Info /*info*/, double& value) { value = text.number(); }
void read(Text text, Info /*info*/, std::optional<double>& value) { value = text.number(); }
// Methods and their choices are checked once they are loaded, since `expand` takes lists of them.
void read(Text text, Info /*info*/, std::string& value) { value = text.text; }
void read(Text text, Info /*info*/, std::filesystem::path& value) { value = text.text; }
void read(Text text, Info /*info*/, Spot& spot) { spot = text.spot(); }
void read(Text text, Info /*info*/, Stroke& stroke) { stroke = text.stroke(); }
void read(Text text, Info /*info*/, std::optional<Image>& mask) { mask = Photo::open(text.text).image(); }
void read(Text text, Info /*info*/, std::optional<LightFile>& light) { light = LightFile::open(text.text); }
void read(Text text, Info info, std::optional<Subsampling>& value) {
  value = static_cast<Subsampling>(text.choice(info.choices));
}

void read(Text text, Info info, std::optional<int>& value) {
  if (!info.choices.empty()) static_cast<void>(text.choice(info.choices));
  value = text.whole();
}

void read(Text text, Info info, std::optional<Format>& value) {
  value = format_named(text.text);
  if (!value) text.refuse_as_none_of(info.choices);
}

template <typename Value>
void take(Text text, Info info, Value& held) {
  Value value{};
  read(text, info, value);
  check_value(info, value);
  held = std::move(value);
}

template <typename Mark>
void take(Text text, Info info, std::vector<Mark>& marks) {
  check_count(info, marks.size() + 1);
  Mark mark;
  take(text, info, mark);
  marks.push_back(std::move(mark));
}

}  // namespace

void Settings::set(std::string_view name, std::string_view value) {
  const Option& option = option_named(name);
  const OptionText text{option.info.name, std::string(value)};
  std::visit([&](auto member) { take(text, option.info, value_at(*this, member)); }, option.place);
  given.insert(text.name);
  if (option.info.kind == OptionInfo::Kind::kFile) save.inputs.emplace_back(text.text);
}

}  // namespace evenlight
