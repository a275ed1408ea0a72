// Photos with boxes around things that are white or grey in life.
#include "colour/difference.h"
#include "eval/data_set.h"
#include "eval/listing.h"
#include "eval/pixels.h"
#include "eval/table.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

Trial load_marked(const fs::path& file, const std::vector<Rect>& boxes) {
  const Image picture = open_colour(file);
  for (const Rect& box : boxes) {
    if (box.x + box.width > picture.width || box.y + box.height > picture.height)
      damaged(file.string() + ": a box of whites.csv lies outside it");
  }
  const auto score = [boxes](const Image& result, const Light& /*light*/) {
    const Image finished = to_srgb(result);
    double angles = 0;
    for (const Rect& box : boxes) {
      Vec3 sum = kOnes * 1e-9;
      for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) sum = sum + pixel_at(finished, x, y);
      }
      angles += angle(sum, kOnes);
    }
    return Scores{{"whites", angles / static_cast<double>(boxes.size())}};
  };
  return {picture, score, [picture] { return to_srgb(picture); }};
}

}  // namespace

std::optional<DataSet> open_whites(const fs::path& folder, const EvalOptions& /*options*/) {
  constexpr double kLargest = 1e6;
  DataSet data{.tables = {folder / "whites.csv"}};
  if (!exists(data.tables[0])) return std::nullopt;
  const Table table(data.tables[0], {"image", "x", "y", "width", "height"});
  std::map<std::string, std::vector<Rect>> boxes;
  for (int row = 0; row < table.rows(); ++row) {
    const auto pixels = [&](int column, int least) {
      const double value = table.number(row, column);
      if (value < least || value > kLargest) table.fail(row, "that is no box in pixels");
      return static_cast<int>(value);
    };
    boxes[table.text(row, 0)].push_back({pixels(1, 0), pixels(2, 0), pixels(3, 1), pixels(4, 1)});
  }
  Listing pictures(pictures_in(folder));
  std::vector<std::string> missing;
  for (const auto& entry : boxes) {
    const fs::path file = pictures.take(entry.first);
    if (file.empty()) {
      missing.push_back(entry.first);
    } else {
      data.items.push_back({{file}, [file, own = entry.second] { return load_marked(file, own); }});
    }
  }
  data.leave_out(folder, "there is no picture for", missing);
  data.leave_out(data.tables[0], "there is no row for", pictures.rest());
  return data;
}

}  // namespace evenlight
