#include "light/brighten.h"

#include "colour/tone_curve.h"
#include "core/maths.h"
#include "evenlight/light.h"
#include "image/filter.h"

namespace evenlight {
namespace {

// Retouchers of interiors put the luminance that 60% of the picture lies below at this, and keep walls under
// the plateau, so that lamps and windows still stand out.
constexpr double kKeyShare = 0.6;
constexpr double kWantedKey = 0.46;
constexpr double kPlateau = 0.75;
constexpr double kMostStops = 3.5;
constexpr double kBlown = 0.85;

// Takes 0 to 0, `key` to about `target` and 1 to 1. What a plateau under 1 leaves is for the window's view.
double lifted(double value, double key, double target) {
  // A large lift would turn blacks grey, so it comes with more contrast.
  const double contrast = 1 + 0.35 * smoothstep(std::log2(target / key), 2.4, kMostStops);
  const auto body = [&](double y) {
    const double exposed = target / (1 - target / kPlateau) * std::pow(y / key, contrast);
    return exposed / (1 + exposed / kPlateau);
  };
  return body(value) + (1 - body(1)) * value * value * value;
}

// From 0, where a third of the picture is as smooth as a wall, to 1, as in a crowd or a garden.
double clutter_of(const Grid<float>& shown) {
  constexpr double kNoise = 0.005;
  const Grid<float> level = mapped([](float value) { return std::log(value + kNoise); }, shown);
  std::vector<double> steps;
  for (int y = 1; y < level.height; ++y) {
    for (int x = 1; x < level.width; ++x)
      steps.push_back(std::abs(level(x, y) - level(x - 1, y)) + std::abs(level(x, y) - level(x, y - 1)));
  }
  return smoothstep(quantile(steps, 0.3), 0.12, 0.22);
}

// The level of red in what may be a small face: whatever is redder than the picture's cast. Few windows are.
double faces_of(const Thumbnail& thumbnail, const Grid<float>& shown) {
  const Grid<float> redness = mapped(
      [](const Average& cell) { return (cell.colour[0] + 1e-4) / (cell.colour[1] + 1e-4); }, thumbnail);
  std::vector<float> sorted = redness.values;
  const float cast = quantile(sorted, 0.25);
  Grid<float> faces = mapped(
      [&](float red, float value) { return red > 1.1 * cast && value < kBlown ? value * red / cast : 0; },
      redness, shown);
  return quantile(faces.values, 0.97);
}

}  // namespace

Exposure measure_exposure(const Scene& scene) {
  const Thumbnail& thumbnail = scene.thumbnail();
  const Grid<float> shown = mapped(
      [&](const Average& cell) {
        return scene.image().is_raw ? tone_curve(luminance(cell.colour)) : luminance(cell.colour);
      },
      thumbnail);
  std::vector<double> all{0};
  std::vector<double> unblown{0};
  for (std::size_t i = 0; i < shown.values.size(); ++i) {
    if (thumbnail.values[i].coverage < 0.5) continue;
    all.push_back(shown.values[i]);
    if (all.back() < kBlown) unblown.push_back(all.back());
  }
  // Clothes and leaves reflect about half as much as walls.
  const double darker = 1 + clutter_of(shown);
  // A bright subject sets the exposure too, however dark its surroundings are.
  const double subject = quantile(unblown, 0.9);
  const double key = std::max({quantile(all, kKeyShare) * darker, subject * std::sqrt(darker) / 2, 1e-4});

  // At night, half of the picture is close to black. In a low-key portrait, it lies far below the subject. A
  // room that only lacks light is neither.
  const double middle = quantile(all, 0.5) + 1e-6;
  const double stops_below = std::log2(std::max({subject, faces_of(thumbnail, shown), middle}) / middle);
  const double stored = scene.image().is_raw ? before_tone_curve(std::min(key, 1.)) : key;
  return {std::log(stored), smoothstep(std::log(middle / darker), std::log(0.009), std::log(0.024)) *
                                smoothstep(stops_below, 4.2, 2.6)};
}

std::vector<float> brightening(const Exposure& exposure, double amount, bool is_raw) {
  const double key = is_raw ? tone_curve(std::exp(exposure.key)) : std::exp(exposure.key);
  const double lacking = std::min(std::log2(kWantedKey / key), kMostStops);
  // A picture within half a stop of the aim was exposed as someone wanted it.
  const double stops = amount * exposure.need * lacking * smoothstep(lacking, 0.3, 1.2);
  if (stops < 0.02) return {};
  const double target = std::min(key * std::exp2(stops), 0.85 * kPlateau);
  const double full = std::min(stops / 1.5, 1.);
  std::vector<float> tone(Light::kToneSize);
  for (std::size_t i = 0; i < tone.size(); ++i) {
    const double stored = std::pow(std::max(static_cast<double>(i), 0.5) / (Light::kToneSize - 1), 2);
    const double shown = is_raw ? tone_curve(stored) : stored;
    const double gain = target / key * (1 - key) / (1 - target);
    const double mild = gain * shown / (1 + (gain - 1) * shown);
    const double wanted = std::max(std::lerp(mild, lifted(shown, key, target), full), shown);
    tone[i] = static_cast<float>(std::log2((is_raw ? before_tone_curve(wanted) : wanted) / stored));
  }
  return tone;
}

}  // namespace evenlight
