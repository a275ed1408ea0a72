#include "eval/shot.h"

#include "colour/profile.h"
#include "eval/pixels.h"
#include "light/gains.h"
#include "methods/blend/presets.h"

namespace evenlight {
namespace {

// As a camera does it: green stays, red and blue are scaled, and all three clip at one level.
Image balanced(const Image& stored, const Sensor& sensor, const Vec3& light) {
  const Vec3 gains = kOnes * (light[1] / (sensor.white - sensor.black)) / light;
  const double full = full_scale(stored);
  Image image = linear_image(stored, ColourSpace::linear(sensor.camera.to_wide), [&](int x, int y) {
    Vec3 pixel = (pixel_at(stored, x, y) * full - kOnes * sensor.black) * gains;
    for (double& value : pixel) value = std::clamp(value, 0., 1.);
    return pixel;
  });
  image.is_raw = true;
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
      if (std::ranges::max(pixel) >= 0.98) continue;
      const double weight = 1 / (dot(pixel, kOnes) / 3 + mean);
      old_sum = old_sum + pixel * weight;
      new_sum = new_sum + pixel_at(after, x, y) * weight;
    }
  }
  return old_sum / new_sum;
}

// Transparent where the data is masked, so that those pixels are not scored.
Image rendered_truth(const Image& raw) {
  const Image render = to_srgb(raw);
  Image truth(raw.width, raw.height, 4);
  for (int y = 0; y < raw.height; ++y) {
    for (int x = 0; x < raw.width; ++x) {
      std::uint8_t* alpha = std::copy_n(render.at(x, y), 3, truth.row(y) + 4 * x);
      *alpha = std::ranges::max(pixel_at(raw, x, y)) > 1e-6 ? 255 : 0;
    }
  }
  return truth;
}

}  // namespace

Vec3 light_in(const Table& table, int row, int first_column) {
  Vec3 light{};
  for (int c = 0; c < 3; ++c) light[c] = table.number(row, first_column + c);
  if (std::ranges::min(light) <= 0) table.fail(row, "a light's red, green and blue must be above zero");
  return light;
}

double full_scale(const Image& stored) {
  return with_type(stored.sample, []<typename T>(T) { return kWhite<T>; });
}

Trial trial_of_shot(const Image& stored, const Sensor& sensor, const Vec3& light, bool srgb) {
  const auto in_sensor = [camera = sensor.camera](const Vec3& wide) {
    return inverse(camera.to_wide) * wide * camera.white;
  };
  const auto truth = [=] { return balanced(stored, sensor, light); };
  if (srgb) {
    const auto render = [=](char preset) {
      return to_srgb(balanced(stored, sensor, in_sensor(light_of(preset_of(preset).temperature))));
    };
    return Trial::of_pictures(render('d'), rendered_truth(truth()), render);
  }
  const Image picture = balanced(stored, sensor, sensor.camera.white);
  const auto score = [=](const Image& result, const Light& found) {
    const Vec3 estimate = found.cells().size() == 1 ? in_sensor(colour_of(found.cells()[0], 0))
                                                    : light_removed(picture, result) * sensor.camera.white;
    return compare_lights(estimate, light).scores();
  };
  return {picture, score, truth};
}

}  // namespace evenlight
