// Cube and Cube+ as Banić and Lončarić publish them: N.PNG has its light on line N of a text file.
#include <charconv>

#include "eval/listing.h"
#include "eval/pixels.h"
#include "eval/shot.h"
#include "evenlight/photo.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

constexpr Camera kCanon550d =
    Camera::of({{{0.6941, -0.1164, -0.0857}, {-0.3825, 1.1597, 0.2534}, {-0.0416, 0.1540, 0.6039}}});
constexpr double kBlack = 2048;
// The saturation level varies, and is taken as a picture's largest value less 2. Below this, that value
// is only the picture's brightest.
constexpr double kLeastWhite = 12000;
// Where the calibration cube's corner of the picture begins.
constexpr double kCubeLeft = 2050. / 2601;
constexpr double kCubeTop = 1050. / 1732;

Trial load_shot(const fs::path& file, const Vec3& light, bool srgb) {
  const Image stored = open_colour(file);
  if (stored.sample != Sample::kU16) unsupported(file.string() + ": is not 16-bit linear data");
  const double white = std::max(largest_value(stored) * full_scale(stored) - 2, kLeastWhite);
  const auto left = std::lround(kCubeLeft * stored.width);
  for (auto y = static_cast<int>(std::lround(kCubeTop * stored.height)); y < stored.height; ++y)
    std::fill(stored.row(y) + left * stored.pixel_bytes(), stored.row(y + 1), 0);
  return trial_of_shot(stored, {kCanon550d, kBlack, white}, light, srgb);
}

// The pictures come in archives such as PNG_1_200.zip, which unpack beside the text file or into folders.
std::map<int, fs::path> numbered_pictures(const fs::path& folder) {
  std::vector<fs::path> files = pictures_in(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    for (const fs::path& file : pictures_in(entry)) files.push_back(file);
  }
  std::map<int, fs::path> numbered;
  for (const fs::path& file : files) {
    const std::string stem = file.stem();
    const char* end = stem.data() + stem.size();
    int number = 0;
    if (std::from_chars(stem.data(), end, number).ptr != end || number < 1 ||
        format_of_name(file) != Format::kPng)
      continue;
    if (!numbered.emplace(number, file).second)
      damaged(file.string() + ": shares its number with " + numbered[number].string() + "; keep one");
  }
  return numbered;
}

}  // namespace

std::optional<DataSet> open_cube(const fs::path& folder, const EvalOptions& options) {
  const fs::path path = folder / (exists(folder / "cube+_gt.txt") ? "cube+_gt.txt" : "cube_gt.txt");
  if (!exists(path)) return std::nullopt;
  const Table table = Table::of_numbers(path, {"red", "green", "blue"});
  const std::map<int, fs::path> pictures = numbered_pictures(folder);
  // Lines name no picture, so after a lost line every light would be the wrong one.
  if (const auto beyond = pictures.upper_bound(table.rows()); beyond != pictures.end()) {
    damaged(path.string() + ": has " + std::to_string(table.rows()) + " lights, so there is no row for " +
            beyond->second.filename().string());
  }
  DataSet data{.tables = {path}};
  std::vector<std::string> extra;
  for (int row = 0; row < table.rows(); ++row) {
    const Vec3 light = light_in(table, row, 0);
    if (const auto picture = pictures.find(row + 1); picture != pictures.end()) {
      data.items.push_back({{picture->second}, [file = picture->second, light, srgb = options.srgb] {
                              return load_shot(file, light, srgb);
                            }});
    } else {
      extra.push_back(std::to_string(row + 1) + ".PNG (line " + std::to_string(table.line(row)) + ')');
    }
  }
  data.leave_out(path, "there is no picture", extra);
  return data;
}

}  // namespace evenlight
