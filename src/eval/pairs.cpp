// Users' own photos: before and after their own correction, or good as they are.
#include "eval/data_set.h"
#include "eval/listing.h"
#include "evenlight/photo.h"
#include "evenlight/preview.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

constexpr int kLongestSide = 1024;
constexpr double kSameShape = 0.02;

double upright_shape(const Image& image) {
  const double shape = 1. * image.width / image.height;
  return swaps_axes(image.orientation) ? 1 / shape : shape;
}

int longer_side(const Image& image) { return std::max(image.width, image.height); }

// An edit is often saved smaller than its original, or turned upright.
Trial load_pair(const fs::path& before_file, const fs::path& after_file) {
  const Image before = Photo::open(before_file).image();
  const Image after = after_file == before_file ? before : Photo::open(after_file).image();
  if (std::abs(upright_shape(after) / upright_shape(before) - 1) > kSameShape)
    damaged(after_file.string() + ": is cropped or turned, unlike " + before_file.string());
  const int side = std::min({kLongestSide, longer_side(before), longer_side(after)});
  const Image truth = shrink(after, side);
  if (truth.is_raw) apply(Light::uniform(truth.as_shot), truth, truth.row(0));
  Trial trial = Trial::of_pictures(shrink(before, side), truth);
  if (after_file == before_file) return trial;
  // An edit is often brighter, too.
  trial.score = [score = trial.score, finished = trial.truth()](const Image& result, const Light& light) {
    Scores scores = score(result, light);
    scores.merge(compare_colours(to_srgb(result), finished));
    return scores;
  };
  return trial;
}

}  // namespace

std::optional<DataSet> open_pairs(const fs::path& folder, const EvalOptions& /*options*/) {
  if (!exists(folder / "before") || !exists(folder / "after")) return std::nullopt;
  DataSet data;
  const std::vector<fs::path> originals = pictures_in(folder / "before");
  Listing unpaired(originals);
  Listing edits(pictures_in(folder / "after"));
  for (const fs::path& before : originals) {
    const fs::path after = edits.take(before.stem());
    if (!after.empty())
      data.items.push_back({{unpaired.take(before.stem()), after}, [=] { return load_pair(before, after); }});
  }
  data.leave_out(folder / "after", "there is no picture for", unpaired.rest());
  data.leave_out(folder / "before", "there is no picture for", edits.rest());
  return data;
}

std::optional<DataSet> open_good_photos(const fs::path& folder, const EvalOptions& options) {
  if (!options.good_photos) return std::nullopt;
  DataSet data;
  for (const fs::path& file : pictures_in(folder))
    data.items.push_back({{file}, [=] { return load_pair(file, file); }});
  return data;
}

}  // namespace evenlight
