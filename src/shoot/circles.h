#pragma once

#include "shoot/edits.h"
#include "shoot/look.h"

namespace evenlight {

/// Photos that are matched with each other: those that follow one leader, share a name, or else all the rest.
struct Circle {
  struct Member {
    std::size_t photo;  ///< Its place in the plan.
    Settings settings;  ///< As from `settings_to_look`.
    Look look;
  };

  bool one_place;
  std::filesystem::path leader;
  std::vector<Member> members;               ///< Without the leader.
  std::optional<std::size_t> leaders_place;  ///< If it is in the plan.
};

/// A photo that cannot be read is in none, and fails when its turn comes.
std::vector<Circle> circles_of(const Plan& plan, const Settings& asked, const Edits& edits);

}  // namespace evenlight
