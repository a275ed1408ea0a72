// Linear pictures with the light known at each pixel (Beigpour, Riess, van de Weijer and Angelopoulou).
#include <algorithm>

#include "eval/data_set.h"
#include "eval/listing.h"
#include "eval/pixels.h"
#include "evenlight/photo.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

// The files are very dark. The offset keeps black pixels from dividing by zero.
Image scaled_to_white(const Image& stored) {
  const double largest = std::max(largest_value(stored), 1e-9);
  return linear_image(stored, ColourSpace::linear_srgb(),
                      [&](int x, int y) { return pixel_at(stored, x, y) / largest + kOnes * 1e-5; });
}

// `lights` is black where a pixel does not count.
Scores mean_errors(const Image& before, const Image& after, const Image& lights) {
  LightErrors sum{};
  int count = 0;
  for (int y = 0; y < before.height; ++y) {
    for (int x = 0; x < before.width; ++x) {
      const Vec3 light = pixel_at(lights, x, y);
      if (light == Vec3{}) continue;
      Vec3 corrected = pixel_at(after, x, y);
      for (double& value : corrected) value = std::max(value, 1e-6);
      const LightErrors errors = compare_lights(pixel_at(before, x, y) / corrected, light);
      sum = {sum.recovery + errors.recovery, sum.reproduction + errors.reproduction};
      ++count;
    }
  }
  return LightErrors{sum.recovery / count, sum.reproduction / count}.scores();
}

Image balanced(const Image& picture, const Image& lights) {
  return linear_image(picture, picture.space, [&](int x, int y) {
    const Vec3 light = pixel_at(lights, x, y);
    if (std::ranges::min(light) <= 0) return Vec3{};
    const Vec3 pixel = pixel_at(picture, x, y);
    return pixel / light * (luminance(kSrgbToWide * pixel) / luminance(kSrgbToWide * (pixel / light)));
  });
}

Trial load_scene(const std::vector<fs::path>& files) {
  const Image picture = scaled_to_white(open_colour(files[0]));
  const Image truth = open_colour(files[1], &picture);
  const Image mask = Photo::open(files[2]).image();
  check_same_size(files[2], mask, picture);
  const Image lights = linear_image(picture, picture.space, [&](int x, int y) {
    return value_at(mask, x, y, 0) == 0 ? Vec3{} : pixel_at(truth, x, y);
  });
  if (largest_value(lights) == 0) damaged(files[2].string() + ": no pixel with a known light counts");
  return {picture,
          [=](const Image& result, const Light& /*light*/) { return mean_errors(picture, result, lights); },
          [=] { return balanced(picture, lights); }};
}

}  // namespace

std::optional<DataSet> open_light_maps(const fs::path& folder, const EvalOptions& /*options*/) {
  if (!exists(folder / "img") || !exists(folder / "groundtruth")) return std::nullopt;
  DataSet data;
  Listing truths(pictures_in(folder / "groundtruth"));
  Listing masks(pictures_in(folder / "masks"));
  std::vector<std::string> without_truth;
  std::vector<std::string> without_mask;
  for (const fs::path& picture : pictures_in(folder / "img")) {
    const std::vector<fs::path> files{picture, truths.take(picture.stem()), masks.take(picture.stem())};
    if (files[1].empty() || files[2].empty()) {
      (files[1].empty() ? without_truth : without_mask).push_back(picture.filename());
    } else {
      data.items.push_back({files, [=] { return load_scene(files); }});
    }
  }
  data.leave_out(folder / "groundtruth", "there is no picture for", without_truth);
  data.leave_out(folder / "masks", "there is no picture for", without_mask);
  data.leave_out(folder / "img", "there is no picture for", truths.rest());
  return data;
}

}  // namespace evenlight
