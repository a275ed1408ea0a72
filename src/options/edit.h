// What a shoot needs of an edit besides its public face.
#pragma once

#include "evenlight/edit.h"

namespace evenlight {

struct Edit::Impl {
  /// Matching has no use for the mask, which is slow to decode.
  enum class Mask : std::uint8_t { kRead, kLeftOut };

  static Edit open(const std::filesystem::path& photo, Mask mask);
  static Edit parse(std::string_view json, Mask mask);
  /// The photo that this one is to look like, by its edit or by the settings. Empty if there is none.
  static std::filesystem::path leader_of(const std::filesystem::path& photo, const Edit& edit,
                                         const Settings& settings);
};

/// Throws unless it is a photo on disk.
void check_leader(const std::filesystem::path& leader);

}  // namespace evenlight
