#include "eval/data_set.h"

#include <algorithm>

#include "core/bytes.h"
#include "evenlight/photo.h"

namespace evenlight {

std::vector<std::string> names_ending(const std::filesystem::path& folder, std::string_view ending) {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(ending) && !name.starts_with('.'))
      names.push_back(name.substr(0, name.size() - ending.size()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

Image open_colour(const std::filesystem::path& path, const Image* like) {
  Image image = Photo::open(path).image();
  if (image.colours() != 3) unsupported(path.string() + ": the picture is not in colour");
  if (like != nullptr && (image.width != like->width || image.height != like->height)) {
    damaged(path.string() + ": the size is not that of the picture it belongs to");
  }
  return image;
}

}  // namespace evenlight
