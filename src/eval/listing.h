// The picture files of a data set.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "evenlight/image.h"

namespace evenlight {

/// A folder's visible pictures, with 2 before 10. Empty if there is no such folder.
std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder);

/// Pictures by their names without the extension, for matching them with their truth.
class Listing {
 public:
  /// Throws if two share a name.
  explicit Listing(const std::vector<std::filesystem::path>& files);

  /// Empty if there is none. The name may have its extension.
  [[nodiscard]] std::filesystem::path take(const std::string& name);
  /// The file names that were never taken.
  [[nodiscard]] std::vector<std::string> rest() const;

 private:
  std::map<std::string, std::filesystem::path> files_;
};

/// Throws unless the file is in colour, and has the size of `like` if that is given.
Image open_colour(const std::filesystem::path& path, const Image* like = nullptr);

void check_same_size(const std::filesystem::path& path, const Image& image, const Image& like);

}  // namespace evenlight
