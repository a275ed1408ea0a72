// The option --match, for the page. Its result is kept, since it reads every photo.
#pragma once

#include "choices.h"

namespace evenlight::web {

/// Threads may share one.
class Series {
 public:
  /// Sets `choices.matched` if the photo is of one place with others of `photos`, and returns their number.
  int match(const File& photo, const std::vector<File>& photos, Choices& choices);

 private:
  std::mutex mutex_;
  std::map<std::string, std::vector<Match>> kept_;  // by all that they depend on
};

}  // namespace evenlight::web
