// Rooms rendered at five white-balance presets, with the truth as a picture (Afifi, Brubaker and Brown).
#include <cctype>

#include "eval/data_set.h"
#include "eval/listing.h"
#include "methods/blend/presets.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTruth = "_G_AS";

std::string ending_of(char preset) { return {'_', static_cast<char>(std::toupper(preset)), '_', 'C', 'S'}; }

Trial load_room(const fs::path& truth, const std::map<char, fs::path>& renders) {
  Image daylight = open_colour(renders.at('d'));
  return Trial::of_pictures(daylight, open_colour(truth, &daylight), [=](char preset) -> Image {
    if (preset == 'd') return daylight;
    if (renders.at(preset).empty()) {
      damaged(renders.at('d').string() + ": has no render at the preset " + preset_of(preset).name +
              "; with --post-capture, blend needs none");
    }
    return open_colour(renders.at(preset), &daylight);
  });
}

}  // namespace

std::optional<DataSet> open_presets(const fs::path& folder, const EvalOptions& /*options*/) {
  const std::vector<fs::path> files = pictures_in(folder);
  const auto is_truth = [](const fs::path& file) { return file.stem().string().ends_with(kTruth); };
  if (std::none_of(files.begin(), files.end(), is_truth)) return std::nullopt;

  DataSet data;
  Listing listing(files);
  std::vector<std::string> without_daylight;
  for (const fs::path& truth : files) {
    if (!is_truth(truth)) continue;
    std::string room = truth.stem();
    room.resize(room.size() - kTruth.size());
    std::map<char, fs::path> renders;
    for (const Preset& preset : kPresets)
      renders[preset.letter] = listing.take(room + ending_of(preset.letter));
    if (renders['d'].empty()) {
      without_daylight.push_back(truth.filename());
      continue;
    }
    data.items.push_back({{renders['d'], truth}, [=] { return load_room(truth, renders); }});
    for (const auto& [preset, file] : renders) data.items.back().files.push_back(file);
  }
  std::vector<std::string> without_truth = listing.rest();
  std::erase_if(without_truth, [](const std::string& name) {
    return !fs::path(name).stem().string().ends_with(ending_of('d'));
  });
  data.leave_out(folder, "there is no daylight render for", without_daylight);
  data.leave_out(folder, "there is no truth for", without_truth);
  return data;
}

}  // namespace evenlight
