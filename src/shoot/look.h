#pragma once

#include "evenlight/batch.h"

namespace evenlight {

/// A photo as matching sees it.
struct Look {
  std::string key;  ///< Changes with the file, and with the settings that shape the shot.
  Shot shot;
  bool is_raw = false;
};

/// Those that act before matching. A leader is seen with the corrections that its owner has made to its
/// light.
Settings settings_to_look(const Settings& settings, bool leads);

/// With a corrector of such settings. The file is not read if the `earlier` look still holds.
Look look_of(const Corrector& corrector, const std::filesystem::path& file, const Look& earlier = {});

/// Changes when the file does, and costs no reading.
std::string version_of(const std::filesystem::path& file);

}  // namespace evenlight
