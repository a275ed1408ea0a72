// Linear pictures with the light known at each pixel (Beigpour, Riess, van de Weijer and Angelopoulou).
#include <algorithm>

#include "core/bytes.h"
#include "eval/data_set.h"
#include "eval/metrics.h"
#include "evenlight/photo.h"
#include "image/samples.h"

namespace evenlight {
namespace {

// The files are very dark. The offset keeps black pixels from dividing by zero.
Image scaled_to_white(const Image& stored) {
  Image image(stored.width, stored.height, 3, Sample::kF32);
  image.space = ColourSpace::linear_srgb();
  const std::span values(image.row<float>(0), image.row<float>(image.height));
  for (int y = 0; y < image.height; ++y) {
    for (int i = 0; i < 3 * image.width; ++i) image.row<float>(y)[i] = value_at(stored, i / 3, y, i % 3);
  }
  const float largest = std::max(*std::max_element(values.begin(), values.end()), 1e-9F);
  for (float& value : values) value = value / largest + 1e-5F;
  return image;
}

class LightMaps : public DataSet {
 public:
  explicit LightMaps(const std::filesystem::path& folder) : folder_(folder) {
    names_ = names_ending(folder / "img", ".png");
  }

  [[nodiscard]] Scores score(int picture, const Estimator& estimator) const override {
    const std::string file = names_[picture] + ".png";
    const Image before = scaled_to_white(open_colour(folder_ / "img" / file));
    const Image truth = open_colour(folder_ / "groundtruth" / file, &before);
    const std::filesystem::path mask_path = folder_ / "masks" / file;
    const Image mask = Photo::open(mask_path).image();
    if (mask.width != before.width || mask.height != before.height) {
      damaged(mask_path.string() + ": the size is not that of the picture it belongs to");
    }
    const Image after = Image::like(before);
    estimator.correct(before, after.row(0));

    Scores means;
    int count = 0;
    for (int y = 0; y < before.height; ++y) {
      for (int x = 0; x < before.width; ++x) {
        const Vec3 light = pixel_at(truth, x, y);
        if (value_at(mask, x, y, 0) == 0 || light == Vec3{}) continue;
        Vec3 corrected = pixel_at(after, x, y);
        for (double& value : corrected) value = std::max(value, 1e-6);
        for (const auto& [metric, value] : compare_lights(pixel_at(before, x, y) / corrected, light))
          means[metric] += value;
        ++count;
      }
    }
    if (count == 0) damaged(mask_path.string() + ": no pixel with a known light counts");
    for (auto& [metric, sum] : means) sum /= count;
    return means;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace

std::unique_ptr<DataSet> open_light_maps(const std::filesystem::path& folder) {
  return exists(folder / "img") && exists(folder / "groundtruth") ? std::make_unique<LightMaps>(folder)
                                                                  : nullptr;
}

}  // namespace evenlight
