// Each throws unless the value is within its option's range.
#pragma once

#include "options/table.h"

namespace evenlight {

void check_value(const OptionInfo& info, double value);
void check_value(const OptionInfo& info, const Spot& spot);
void check_value(const OptionInfo& info, const Stroke& stroke);
/// Of an option that repeats.
void check_count(const OptionInfo& info, std::size_t count);

template <typename Value>
void check_value(const OptionInfo& info, const Value& value) {
  if constexpr (std::is_same_v<Value, std::optional<double>> || std::is_same_v<Value, std::optional<int>>) {
    if (value) check_value(info, static_cast<double>(*value));
  }
}

template <typename Mark>
void check_value(const OptionInfo& info, const std::vector<Mark>& marks) {
  check_count(info, marks.size());
  for (const Mark& mark : marks) check_value(info, mark);
}

}  // namespace evenlight
