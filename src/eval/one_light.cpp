// Linear camera pictures, each under one measured light (as Cube+ is).
#include <algorithm>

#include "colour/camera.h"
#include "colour/profile.h"
#include "core/file.h"
#include "eval/data_set.h"
#include "eval/metrics.h"
#include "eval/table.h"
#include "light/gains.h"

namespace evenlight {
namespace {

struct Sensor {
  Camera camera;
  double black, white;
};

std::map<std::string, Sensor> read_sensors(const Table& table) {
  std::map<std::string, Sensor> sensors;
  for (int row = 0; row < table.rows(); ++row) {
    Mat3 matrix{};
    for (int i = 0; i < 9; ++i)
      matrix[i / 3][i % 3] = table.number(row, "d" + std::to_string(i / 3 * 10 + i % 3 + 11));
    const Sensor sensor{Camera::of(matrix), table.number(row, "black_level"),
                        table.number(row, "white_level")};
    if (!(sensor.white > sensor.black)) table.fail(row, "the white level is not above the black level");
    if (!std::isnormal(determinant(sensor.camera.to_wide))) table.fail(row, "the matrix has no inverse");
    sensors[table.text(row, "camera")] = sensor;
  }
  return sensors;
}

Image balanced_for_d65(const Image& stored, const Sensor& sensor) {
  Image image(stored.width, stored.height, 3, Sample::kF32);
  image.space = ColourSpace::linear(sensor.camera.to_wide);
  image.is_raw = true;
  const double full = stored.sample == Sample::kU16 ? 65535 : stored.sample == Sample::kU8 ? 255 : 1;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec3 value = (pixel_at(stored, x, y) * full - kOnes * sensor.black) /
                         (sensor.white - sensor.black) / sensor.camera.white;
      for (int c = 0; c < 3; ++c)
        image.row<float>(y)[3 * x + c] = static_cast<float>(std::clamp(value[c], 0., 1.));
    }
  }
  return image;
}

// The one light that explains what the correction did to the unclipped pixels, bright and dark alike.
Vec3 light_removed(const Image& before, const Image& after) {
  double mean = 1e-12;
  for (const float value : std::span(before.row<float>(0), before.row<float>(before.height))) mean += value;
  mean /= 3. * before.width * before.height;
  Vec3 old_sum = kOnes * 1e-12;
  Vec3 new_sum = old_sum;
  for (int y = 0; y < before.height; ++y) {
    for (int x = 0; x < before.width; ++x) {
      const Vec3 pixel = pixel_at(before, x, y);
      if (std::max({pixel[0], pixel[1], pixel[2]}) >= 0.98) continue;
      const double weight = 1 / (dot(pixel, kOnes) / 3 + mean);
      old_sum = old_sum + pixel * weight;
      new_sum = new_sum + pixel_at(after, x, y) * weight;
    }
  }
  return old_sum / new_sum;
}

class OneLight : public DataSet {
 public:
  explicit OneLight(const std::filesystem::path& folder) : folder_(folder) {
    const std::map<std::string, Sensor> sensors = read_sensors(Table(folder / "cameras.csv"));
    const Table table(folder / "gt.csv");
    for (int row = 0; row < table.rows(); ++row) {
      const auto sensor = sensors.find(table.text(row, "camera"));
      if (sensor == sensors.end())
        table.fail(row, "cameras.csv lacks the camera " + table.text(row, "camera"));
      names_.push_back(table.text(row, "image"));
      shots_.push_back(
          {sensor->second,
           {table.number(row, "mean_r"), table.number(row, "mean_g"), table.number(row, "mean_b")}});
    }
  }

  [[nodiscard]] Scores score(int picture, const Estimator& estimator) const override {
    const auto& [sensor, truth] = shots_[picture];
    const Image before = balanced_for_d65(open_colour(folder_ / "PNG" / (names_[picture] + ".png")), sensor);
    const Image after = Image::like(before);
    const Light light = estimator.correct(before, after.row(0));
    const Vec3 found = light.cells().size() == 1
                           ? inverse(sensor.camera.to_wide) * colour_of(light.cells()[0], 0)
                           : light_removed(before, after);
    return compare_lights(found * sensor.camera.white, truth);
  }

 private:
  struct Shot {
    Sensor sensor;
    Vec3 light;
  };
  std::filesystem::path folder_;
  std::vector<Shot> shots_;
};

}  // namespace

std::unique_ptr<DataSet> open_one_light(const std::filesystem::path& folder) {
  return exists(folder / "gt.csv") ? std::make_unique<OneLight>(folder) : nullptr;
}

}  // namespace evenlight
