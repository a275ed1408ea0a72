#pragma once

#include <mutex>

#include "options/edit.h"

namespace evenlight {

/// The edits of a shoot's photos, and the settings that follow from them. Threads may share it.
class Edits {
 public:
  using Mask = Edit::Impl::Mask;

  [[nodiscard]] Edit of(const std::string& photo, Mask mask = Mask::kRead) const;
  /// One that cannot be saved is held in memory.
  void set(const std::string& photo, const Edit& edit);

  /// What was `asked`, with this edit and its leader's taste. Their `like` is the leader that follows no
  /// other.
  [[nodiscard]] Settings settings_of(const Settings& asked, const std::string& photo, Edit edit) const;
  /// With the photo's own edit, but without its mask.
  [[nodiscard]] Settings settings_to_match(const Settings& asked, const std::string& photo) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Edit> unsaved_;
};

}  // namespace evenlight
