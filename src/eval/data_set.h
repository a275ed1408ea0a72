// Folders of pictures with a known answer. Each layout has a file, and a line in data_set.cpp.
#pragma once

#include "eval/metrics.h"
#include "methods/method.h"

namespace evenlight {

/// One picture in memory, with what is needed to judge its corrections.
struct Trial {
  Image picture;
  std::function<Scores(const Image& result, const Light& light)> score;
  std::function<Image()> truth;  ///< What the result should look like.
  CameraRenders renders;         ///< Empty unless the data set has them.

  /// One that is scored by how near the result comes to `truth`, both in 8-bit sRGB.
  static Trial of_pictures(const Image& picture, const Image& truth, CameraRenders renders = {});
  [[nodiscard]] std::pair<Image, Light> corrected(const Estimator& estimator) const;
};

struct DataSet {
  struct Item {
    std::vector<std::filesystem::path> files;  ///< The picture first.
    std::function<Trial()> load;               ///< Called from many threads at once.
  };

  std::string layout;
  std::vector<Item> items;
  std::vector<std::filesystem::path> tables;
  std::vector<std::string> faults;

  /// Adds a fault that lists the names, if there are any.
  void leave_out(const std::filesystem::path& where, const std::string& why,
                 const std::vector<std::string>& names);
};

/// Throws if the folder has no known layout, or one that the options do not fit.
DataSet open_data_set(const std::filesystem::path& folder, const EvalOptions& options);

// Each returns nothing for a folder that is not in its layout.
std::optional<DataSet> open_presets(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_one_light(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_cube(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_light_maps(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_edits(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_whites(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_pairs(const std::filesystem::path& folder, const EvalOptions& options);
std::optional<DataSet> open_good_photos(const std::filesystem::path& folder, const EvalOptions& options);

}  // namespace evenlight
