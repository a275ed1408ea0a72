#include "eval/listing.h"

#include <algorithm>
#include <cstring>

#include "core/bytes.h"
#include "evenlight/photo.h"

namespace evenlight {

namespace fs = std::filesystem;

std::vector<fs::path> pictures_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const fs::path& path = entry.path();
    if (format_of_name(path) && !path.filename().string().starts_with('.') && !entry.is_directory(ignored))
      files.push_back(path);
  }
  std::sort(files.begin(), files.end(),
            [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

Listing::Listing(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    const auto [place, is_new] = files_.emplace(file.stem(), file);
    if (!is_new) damaged(file.string() + ": shares its name with " + place->second.string() + "; keep one");
  }
}

fs::path Listing::take(const std::string& name) {
  const bool has_ending = !files_.contains(name) && format_of_name(name);
  const auto node = files_.extract(has_ending ? fs::path(name).stem().string() : name);
  return node ? node.mapped() : fs::path();
}

std::vector<std::string> Listing::rest() const {
  std::vector<std::string> names;
  names.reserve(files_.size());
  for (const auto& [stem, file] : files_) names.push_back(file.filename());
  return names;
}

Image open_colour(const fs::path& path, const Image* like) {
  Image image = Photo::open(path).image();
  if (image.colours() != 3) unsupported(path.string() + ": the picture is not in colour");
  if (like != nullptr) check_same_size(path, image, *like);
  return image;
}

void check_same_size(const fs::path& path, const Image& image, const Image& like) {
  if (image.width != like.width || image.height != like.height)
    damaged(path.string() + ": the size is not that of the picture it belongs to");
}

}  // namespace evenlight
