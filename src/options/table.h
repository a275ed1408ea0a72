// Each option is a row: what users see of it, and where its value is kept. All else follows from the rows.
#pragma once

#include <variant>

#include "evenlight/corrector.h"
#include "evenlight/options.h"

namespace evenlight {

struct Option {
  using Place =
      std::variant<double Controls::*, std::vector<Spot> Controls::*, std::vector<Stroke> Controls::*,
                   std::optional<Image> Controls::*, bool MethodOptions::*, std::string MethodOptions::*,
                   std::filesystem::path MethodOptions::*, std::optional<double> MethodOptions::*,
                   bool SaveOptions::*, std::optional<int> SaveOptions::*,
                   std::optional<Format> SaveOptions::*, std::optional<Subsampling> SaveOptions::*,
                   bool Settings::*, std::string Settings::*, std::filesystem::path Settings::*,
                   std::optional<LightFile> Settings::*>;

  Place place;
  OptionInfo info;
};

const std::vector<Option>& option_table();
/// Throws for an unknown name.
const Option& option_named(std::string_view name);

bool takes(const std::string& method, const OptionInfo& option);
/// For this method, without the options that it does not take.
MethodOptions narrowed_to(const std::string& method, MethodOptions options);

/// The value that a member pointer names, in Settings or in one of its parts.
template <typename Whole, typename Value, typename Part>
auto& value_at(Whole& settings, Value Part::* member) {
  if constexpr (std::is_same_v<Part, std::remove_const_t<Whole>>) {
    return settings.*member;
  } else if constexpr (std::is_same_v<Part, Controls>) {
    return settings.controls.*member;
  } else if constexpr (std::is_same_v<Part, MethodOptions>) {
    return settings.method.*member;
  } else {
    return settings.save.*member;
  }
}

/// Calls `take` with the OptionInfo and the member pointer of each option that is kept in a `Part`.
template <typename Part, typename Take>
void for_each_option_in(const Take& take) {
  for (const Option& option : option_table()) {
    std::visit(
        [&]<typename Value, typename Owner>(Value Owner::* member) {
          if constexpr (std::is_same_v<Owner, Part>) take(option.info, member);
        },
        option.place);
  }
}

}  // namespace evenlight
