// Whether values are in range, and fit the methods.
#include "options/check.h"

#include <algorithm>
#include <climits>

#include "io/codecs.h"
#include "methods/method.h"
#include "options/text.h"

namespace evenlight {
namespace {

void check_range(const std::string& name, double value, double least, double most) {
  if (value >= least && value <= most) return;
  invalid(name + " is " + number_text(value) + ", not between " + number_text(least) + " and " +
          number_text(most));
}

template <typename Part>
void check_values(const Part& part) {
  for_each_option_in<Part>([&](const OptionInfo& info, auto member) { check_value(info, part.*member); });
}

template <typename Part, typename Value>
bool is_set(const Part& part, Value Part::* member) {
  if constexpr (std::is_same_v<Value, std::optional<Image>>) {
    return (part.*member).has_value();
  } else {
    return part.*member != Part().*member;
  }
}

void check_taken(const MethodOptions& options, const std::vector<std::string>& methods) {
  for_each_option_in<MethodOptions>([&](const OptionInfo& info, auto member) {
    if (is_set(options, member) &&
        std::ranges::none_of(methods, [&](const std::string& method) { return takes(method, info); }))
      invalid("the method " + options.name + " takes no " + info.name);
  });
}

}  // namespace

void check_value(const OptionInfo& info, double value) {
  check_range(info.name, value, info.least, info.most);
}

void check_value(const OptionInfo& /*info*/, const Spot& spot) {
  for (const double place : {spot.x, spot.y})
    check_range("a spot's place", place, 0, spot.relative ? 1 : kMaxPixels);
  check_range("a spot's reach", spot.reach, 0, Spot::kWholePhoto);
}

void check_value(const OptionInfo& info, const Stroke& stroke) {
  constexpr double kMostPoints = 10000;
  check_range("a stroke's radius", stroke.radius, 0.001, 1);
  check_range("a stroke's number of points", static_cast<double>(stroke.points.size()), 1, kMostPoints);
  for (const Spot& point : stroke.points) check_value(info, point);
}

void check_count(const OptionInfo& info, std::size_t count) {
  constexpr double kMostMarks = 1000;
  check_range(info.kind == OptionInfo::Kind::kSpots ? "the number of spots" : "the number of strokes",
              static_cast<double>(count), 0, kMostMarks);
}

bool takes(const std::string& method, const OptionInfo& option) {
  return option.methods.empty() || std::ranges::contains(option.methods, method);
}

MethodOptions narrowed_to(const std::string& method, MethodOptions options) {
  options.name = method;
  for_each_option_in<MethodOptions>([&](const OptionInfo& info, auto member) {
    if (!takes(method, info)) options.*member = MethodOptions().*member;
  });
  return options;
}

void Controls::check() const { check_values(*this); }

bool Controls::change_nothing() const {
  bool nothing = true;
  for_each_option_in<Controls>(
      [&](const OptionInfo& /*info*/, auto member) { nothing &= !is_set(*this, member); });
  return nothing;
}

void SaveOptions::check(std::optional<Format> written) const {
  check_values(*this);
  if (written) check_writable(*written, *this);
}

void SaveOptions::check_output(const std::filesystem::path& output) const {
  naming(output, [&] { check_not_read(output, inputs); });
}

// Decoding at a fraction of the size is far quicker. A margin leaves the last step to the better resampler.
int SaveOptions::side_to_read() const {
  check();
  return resize ? *resize + *resize / 4 : INT_MAX;
}

void MethodOptions::check() const {
  check_taken(*this, {method_named(name).name});
  check_values(*this);
}

std::vector<MethodInfo> methods() {
  std::vector<MethodInfo> all;
  for (const MethodEntry& entry : method_table()) {
    MethodInfo& method = all.emplace_back(entry.name, entry.description);
    for (const OptionInfo& option : all_options()) {
      if (!option.methods.empty() && takes(method.name, option)) method.options.push_back(option.name);
    }
  }
  return all;
}

std::vector<MethodOptions> expand(const MethodOptions& options) {
  const std::vector<std::string> names =
      options.name == "all" ? option_named("method").info.choices : split(options.name, ',');
  for (const std::string& name : names) method_named(name);
  if (names.empty()) invalid("no method is named");
  if (names.size() > 1 && !options.weights.empty()) invalid("weights fit one method, not several");
  check_taken(options, names);

  std::vector<MethodOptions> each;
  for (const std::string& name : names) {
    const MethodOptions own = narrowed_to(name, options);
    if (own.consensus.empty()) each.push_back(own);
    for (const std::string& consensus : own.consensus == "all" ? consensuses() : split(own.consensus, ','))
      each.emplace_back(own).consensus = consensus;
  }
  // Where one consensus uses the selector, the others pass over it.
  const auto is_learned = [](const MethodOptions& own) { return own.consensus == "learned"; };
  if (std::ranges::any_of(each, is_learned)) {
    for (MethodOptions& own : each) {
      if (!is_learned(own)) own.selector.clear();
    }
  }
  return each;
}

}  // namespace evenlight
