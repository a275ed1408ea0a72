#include "shoot/edits.h"

#include "core/bytes.h"
#include "core/system/system.h"

namespace evenlight {

namespace fs = std::filesystem;

Edit Edits::of(const std::string& photo, Mask mask) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto held = unsaved_.find(photo); held != unsaved_.end()) return held->second;
  }
  return Edit::Impl::open(photo, mask);
}

void Edits::set(const std::string& photo, const Edit& edit) {
  const std::scoped_lock lock(mutex_);
  unsaved_[photo] = edit;
  edit.save(photo);
  unsaved_.erase(photo);
}

Settings Edits::settings_of(const Settings& asked, const std::string& photo, Edit edit) const {
  fs::path leader;
  std::set<std::string> met{identity_of(photo)};
  for (fs::path next = Edit::Impl::leader_of(photo, edit, asked); !next.empty();) {
    const std::string identity = identity_of(next);
    if (identity.empty())
      throw Error(Error::Code::kIo, next.string() + ": the photo to look like is missing");
    if (!met.insert(identity).second) break;
    leader = next;
    Edit taste = asked.edits ? of(leader, Mask::kLeftOut) : Edit();
    next = Edit::Impl::leader_of(leader, taste, asked);
    for (const char* of_its_own : {"neutral", "brush", "protect", "light", "group"}) taste.reset(of_its_own);
    taste.merge(edit);
    edit = std::move(taste);
  }
  // Matching reads a photo once more, which a stream does not allow.
  std::error_code missing;
  if (!leader.empty() && (photo == "-" || fs::is_other(photo, missing))) invalid("like takes photos on disk");
  Settings settings = edit.under(asked);
  settings.like = leader;
  return settings;
}

Settings Edits::settings_to_match(const Settings& asked, const std::string& photo) const {
  return settings_of(asked, photo, asked.edits ? of(photo, Mask::kLeftOut) : Edit());
}

}  // namespace evenlight
