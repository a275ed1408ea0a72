#include "series.h"

#include <algorithm>

namespace evenlight::web {
namespace {

constexpr std::size_t kKept = 4;

std::string key_of(const std::vector<File>& photos, const Choices& choices) {
  std::string key = choices.method + std::to_string(choices.settings.controls.local);
  std::error_code missing;
  for (const File& photo : photos)
    key +=
        ' ' + photo.id + std::to_string(fs::last_write_time(photo.path, missing).time_since_epoch().count());
  return key;
}

std::vector<Match> matches_of(const std::vector<File>& photos, const Settings& settings) {
  const Corrector corrector({.method = settings.method, .controls = {.local = settings.controls.local}});
  std::vector<Shot> shots;
  shots.reserve(photos.size());
  for (const File& photo : photos) shots.push_back(shot_of(corrector, photo.path));
  return match(shots);
}

}  // namespace

int Series::match(const File& photo, const std::vector<File>& photos, Choices& choices) {
  const auto place = std::ranges::find(photos, photo.id, &File::id);
  if (place == photos.end()) return 0;
  const std::string key = key_of(photos, choices);
  const std::lock_guard lock(mutex_);
  if (!kept_.contains(key)) {
    if (kept_.size() == kKept) kept_.clear();
    kept_.emplace(key, matches_of(photos, choices.settings));
  }
  const std::vector<Match>& matches = kept_.at(key);
  const auto& [group, light] = matches[place - photos.begin()];
  if (group == 0) return 0;
  choices.matched = light;
  return static_cast<int>(std::ranges::count(matches, group, &Match::group)) - 1;
}

}  // namespace evenlight::web
