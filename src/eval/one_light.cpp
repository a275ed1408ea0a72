// Linear pictures from any cameras, with a table of their lights and one of the cameras.
#include "eval/listing.h"
#include "eval/shot.h"
#include "eval/table.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

std::map<std::string, Sensor> read_sensors(const fs::path& path) {
  const Table table(path, {"camera", "black_level", "white_level", "d11", "d12", "d13", "d21", "d22", "d23",
                           "d31", "d32", "d33"});
  std::map<std::string, Sensor> sensors;
  for (int row = 0; row < table.rows(); ++row) {
    Mat3 matrix{};
    for (int i = 0; i < 9; ++i) matrix[i / 3][i % 3] = table.number(row, 3 + i);
    const Sensor sensor{Camera::of(matrix), table.number(row, 1), table.number(row, 2)};
    if (!(sensor.white > sensor.black)) table.fail(row, "the white level is not above the black level");
    if (!std::isnormal(determinant(sensor.camera.to_wide))) table.fail(row, "the matrix has no inverse");
    if (!sensors.emplace(table.text(row, 0), sensor).second)
      table.fail(row, "a second row for the camera " + table.text(row, 0));
  }
  return sensors;
}

// A spreadsheet takes the name 01234 for a number, and saves it as 1234, 1234.00 or 1,234.
std::string as_a_number(const std::string& name) {
  if (name.find_first_not_of("0123456789.,") != std::string::npos) return name;
  std::string digits = name;
  for (const std::string_view zeros : {".00", ",00", ".0", ",0"}) {
    if (name.ends_with(zeros)) digits.resize(name.size() - zeros.size());
  }
  const std::size_t mark = digits.find_first_of(".,");
  if (mark != std::string::npos && mark + 4 == digits.size()) digits.erase(mark, 1);
  while (digits.size() > 1 && digits[0] == '0') digits.erase(0, 1);
  return digits;
}

// The stem of the file that each name in a table may stand for.
std::map<std::string, std::string> spellings_of(const std::vector<fs::path>& files) {
  std::map<std::string, std::string> stems;
  for (const fs::path& file : files) {
    const auto [place, is_new] = stems.emplace(as_a_number(file.stem()), file.stem());
    if (!is_new) place->second.clear();  // such as 01 and 001, which 1 cannot tell apart
  }
  for (const fs::path& file : files) stems[file.filename()] = file.stem();
  for (const fs::path& file : files) stems[file.stem()] = file.stem();
  return stems;
}

}  // namespace

std::optional<DataSet> open_one_light(const fs::path& folder, const EvalOptions& options) {
  if (!exists(folder / "gt.csv")) return std::nullopt;
  DataSet data{.tables = {folder / "gt.csv", folder / "cameras.csv"}};
  const Table table(data.tables[0], {"image", "mean_r", "mean_g", "mean_b", "camera"});
  const std::map<std::string, Sensor> sensors = read_sensors(data.tables[1]);
  const std::vector<fs::path> files = pictures_in(folder / "PNG");
  std::map<std::string, std::string> stems = spellings_of(files);

  std::map<std::string, int> rows;
  std::vector<std::string> extra;
  for (int row = 0; row < table.rows(); ++row) {
    const std::string& name = table.text(row, 0);
    const std::string& stem = stems[stems.contains(name) ? name : as_a_number(name)];
    if (stem.empty()) {
      extra.push_back(name + " (line " + std::to_string(table.line(row)) + ')');
    } else if (!rows.emplace(stem, row).second) {
      table.fail(row, "a second row for " + name + ", after line " + std::to_string(table.line(rows[stem])));
    }
  }
  Listing without_row(files);
  for (const fs::path& file : files) {
    if (!rows.contains(file.stem())) continue;
    const int row = rows[file.stem()];
    const auto camera = sensors.find(table.text(row, 4));
    if (camera == sensors.end()) table.fail(row, "cameras.csv lacks the camera " + table.text(row, 4));
    data.items.push_back(
        {{without_row.take(file.stem())},
         [file, sensor = camera->second, light = light_in(table, row, 1), srgb = options.srgb] {
           return trial_of_shot(open_colour(file), sensor, light, srgb);
         }});
  }
  data.leave_out(data.tables[0], "there is no row for", without_row.rest());
  data.leave_out(data.tables[0], "PNG/ has no picture for", extra);
  return data;
}

}  // namespace evenlight
