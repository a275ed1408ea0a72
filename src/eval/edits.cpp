// Raw files rendered at the camera's balance, with the balance that their photographer chose.
#include "colour/temperature.h"
#include "eval/data_set.h"
#include "eval/listing.h"
#include "eval/table.h"
#include "evenlight/photo.h"
#include "evenlight/preview.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

constexpr double kClearlyWorse = 10;  // mired
constexpr double kFarOff = 35;

// How far the light is from the one that needs no correction.
struct Change {
  double mired, tint;
};

Trial load_edited(const fs::path& file, Change wanted) {
  const Image picture = Photo::open(file).image();
  const LightColour white = summarise({}, picture).overall;
  const auto score = [=](const Image& /*result*/, const Light& light) {
    const LightColour found = summarise(light, picture).overall;
    const double mired = std::abs(wanted.mired - (1e6 / found.kelvin - 1e6 / white.kelvin));
    return Scores{{"mired", mired},
                  {"tint", std::abs(wanted.tint - (found.tint - white.tint))},
                  {"worse", mired > std::abs(wanted.mired) + kClearlyWorse ? 100 : 0},
                  {"far_off", mired > kFarOff ? 100 : 0}};
  };
  const auto truth = [=] {
    const Image result = Image::like(picture);
    apply(Light::uniform(light_of({1e6 / (1e6 / white.kelvin + wanted.mired), white.tint + wanted.tint})),
          picture, result.row(0));
    return to_srgb(result);
  };
  return {picture, score, truth};
}

}  // namespace

std::optional<DataSet> open_edits(const fs::path& folder, const EvalOptions& /*options*/) {
  enum Column : std::uint8_t { kImage, kShotKelvin, kShotTint, kEditKelvin, kEditTint };
  DataSet data{.tables = {folder / "edits.csv"}};
  if (!exists(data.tables[0])) return std::nullopt;
  const Table table(data.tables[0], {"image", "shot_kelvin", "shot_tint", "edit_kelvin", "edit_tint"});
  Listing pictures(pictures_in(folder));
  std::vector<std::string> missing;
  for (int row = 0; row < table.rows(); ++row) {
    const auto mired = [&](Column column) {
      if (table.number(row, column) < 1000) table.fail(row, "a temperature is below 1000 K");
      return 1e6 / table.number(row, column);
    };
    const Change change{mired(kEditKelvin) - mired(kShotKelvin),
                        table.number(row, kEditTint) - table.number(row, kShotTint)};
    const fs::path file = pictures.take(table.text(row, kImage));
    if (file.empty()) {
      missing.push_back(table.text(row, kImage));
    } else {
      data.items.push_back({{file}, [=] { return load_edited(file, change); }});
    }
  }
  data.leave_out(folder, "there is no picture for", missing);
  data.leave_out(data.tables[0], "there is no row for", pictures.rest());
  return data;
}

}  // namespace evenlight
