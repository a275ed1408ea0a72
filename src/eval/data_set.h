// Folders of pictures with a known answer. Each layout has a file, and a line in evaluate.cpp.
#pragma once

#include "evenlight/eval.h"

namespace evenlight {

class DataSet {
 public:
  virtual ~DataSet() = default;
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Called from many threads at once.
  [[nodiscard]] virtual Scores score(int picture, const Estimator& estimator) const = 0;

 protected:
  std::vector<std::string> names_;
};

// Each returns null for a folder that is not in its layout.
std::unique_ptr<DataSet> open_presets(const std::filesystem::path& folder);
std::unique_ptr<DataSet> open_one_light(const std::filesystem::path& folder);
std::unique_ptr<DataSet> open_light_maps(const std::filesystem::path& folder);

/// The sorted names of a folder's visible files that end so, without that ending.
std::vector<std::string> names_ending(const std::filesystem::path& folder, std::string_view ending);

/// Throws unless the file is in colour, and has the size of `like` if that is given.
Image open_colour(const std::filesystem::path& path, const Image* like = nullptr);

}  // namespace evenlight
