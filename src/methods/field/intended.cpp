#include "methods/field/intended.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "image/samples.h"

namespace evenlight {

bool is_toned(const Scene& scene) {
  constexpr int kLevels = 48;
  constexpr int kBlackLevels = 6;               // these have no colour in any picture
  constexpr double kLargestSpread = 1.6 / 255;  // compression leaves as much, and colour photos have more
  constexpr int kFewestLevels = 20;             // a blank wall has one colour too, and is no print
  struct Level {
    double count = 0;
    Vec3 sum{};  // of a root of the luminance, and of the differences of the roots of red and blue from it
    Mat3 products{};
  };
  std::array<Level, kLevels> levels{};
  for (const auto& [colour, coverage] : scene.thumbnail().values) {
    if (coverage < 0.5) continue;
    const double root = std::sqrt(luminance(colour));
    const Vec3 values{root, std::sqrt(colour[0]) - root, std::sqrt(colour[2]) - root};
    Level& level = levels[std::min(static_cast<int>(root * kLevels), kLevels - 1)];
    ++level.count;
    level.sum = level.sum + values;
    for (int row = 0; row < 3; ++row) level.products[row] = level.products[row] + values * values[row];
  }
  double variances = 0;  // of the colours, after a straight line within each level
  double weights = 0;
  int used = 0;
  for (const Level& level : std::span(levels).subspan(kBlackLevels)) {
    if (level.count < 4) continue;
    const auto scatter = [&](int a, int b) {
      return level.products[a][b] - level.sum[a] * level.sum[b] / level.count;
    };
    double left = 0;
    for (const int c : {1, 2}) left += scatter(c, c) - scatter(0, c) * scatter(0, c) / (scatter(0, 0) + 1e-9);
    // The root keeps a large, plain background from outweighing a small subject.
    const double weight = std::sqrt(level.count);
    variances += weight * left / (2 * (level.count - 2));
    weights += weight;
    ++used;
  }
  // All differences are smaller in a dim picture.
  const double spread = kLargestSpread * std::clamp(std::sqrt(scene.mean_luminance() / 0.1), 0.6, 1.);
  return used >= kFewestLevels && variances < weights * spread * spread;
}

bool is_graphic(const Scene& scene) {
  constexpr int kProbes = 64;
  constexpr int kNear = 4;  // codes
  constexpr int kFewest = kProbes * kProbes / 200;
  const ImageView& image = scene.image();
  const Rect& part = scene.frame().content;
  std::unordered_map<int, int> counts;
  int seen = 0;
  for (int i = 0; i < kProbes * kProbes; ++i) {
    const int row = i / kProbes;
    const int x = part.x + static_cast<int>((i % kProbes + 0.5) / kProbes * part.width);
    const int y = part.y + static_cast<int>((row + 0.5) / kProbes * part.height);
    int colour = 0;
    for (int c = 0; c < 3; ++c) {
      const float value = value_at(image, x, y, c) / scene.white();
      colour = colour << 8 | (value > 0 ? static_cast<int>(std::lround(std::min(value, 1.F) * 255)) : 0);
    }
    // A photo may be cut out, or blown all around its subject.
    if (colour == 0 || colour == 0xFFFFFF || (image.has_alpha() && !(value_at(image, x, y, 3) > 0))) continue;
    ++counts[colour];
    ++seen;
  }
  // A smooth wall has its common colours too, but with their neighbours beside them.
  int exact = 0;
  for (const auto& [colour, count] : counts) {
    if (count < kFewest) continue;
    int neighbours = -count;
    for (const auto& [other, times] : counts) {
      const auto is_near = [&](int shift) {
        return std::abs((colour >> shift & 255) - (other >> shift & 255)) <= kNear;
      };
      neighbours += is_near(0) && is_near(8) && is_near(16) ? times : 0;
    }
    exact += 2 * neighbours < count ? count : 0;
  }
  return 2 * exact > seen;
}

}  // namespace evenlight
