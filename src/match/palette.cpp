#include "match/palette.h"

#include <numeric>

#include "match/shot.h"

namespace evenlight {
namespace {

constexpr int kPaletteBins = 40;  // along each axis of chroma
constexpr double kPaletteBinWidth = 0.04;
constexpr int kPaletteBands = 3;  // of brightness
constexpr int kReach = 5;         // the largest shift, in bins

constexpr int bin_at(int band, int red, int blue) {
  return (band * kPaletteBins + blue) * kPaletteBins + red;
}

double correlation(const Palette& from, const Palette& to, int more_red, int more_blue) {
  double sum = 0;
  for (int band = 0; band < kPaletteBands; ++band) {
    for (int blue = std::max(0, -more_blue); blue < kPaletteBins - std::max(0, more_blue); ++blue) {
      const float* row = &from[bin_at(band, std::max(0, -more_red), blue)];
      sum += std::transform_reduce(row, row + kPaletteBins - std::abs(more_red),
                                   &to[bin_at(band, std::max(0, more_red), blue + more_blue)], 0.F);
    }
  }
  return sum;
}

// Of the parabola through three evenly spaced values, from the middle one.
double peak_of(double before, double middle, double after) {
  return (after - before) / (2 * std::max(2 * middle - before - after, 1e-9));
}

}  // namespace

Palette palette_of(const Shot::Impl& shot) {
  Palette palette(bin_at(kPaletteBands, 0, 0));
  for (int y = 0; y < shot.patches.height; ++y) {
    for (int x = 0; x < shot.patches.width; ++x) {
      const Patch& patch = shot.patches(x, y);
      if (!patch.has_colour) continue;
      const Gains chroma =
          shot.corrected(patch, (x + 0.5) / shot.patches.width, (y + 0.5) / shot.patches.height);
      const Between red(chroma[0] / (kPaletteBins * kPaletteBinWidth) + 0.5, kPaletteBins);
      const Between blue(chroma[1] / (kPaletteBins * kPaletteBinWidth) + 0.5, kPaletteBins);
      const Between band((brightness_of(patch.level) + 1) / 2, kPaletteBands);
      for (int corner = 0; corner < 8; ++corner) {
        float weight = 1;
        const auto pick = [&](const Between& between, int bit) {
          weight *= (corner & bit) != 0 ? between.share : 1 - between.share;
          return (corner & bit) != 0 ? between.second : between.first;
        };
        const int bin = bin_at(pick(band, 1), pick(red, 2), pick(blue, 4));
        palette[bin] += weight;
      }
    }
  }
  // With roots, the correlation of two palettes is their Bhattacharyya coefficient.
  const float total = std::accumulate(palette.begin(), palette.end(), 1e-9F);
  for (float& bin : palette) bin = std::sqrt(bin / total);
  return palette;
}

std::optional<PaletteFit> fit_palettes(const Palette& from, const Palette& to) {
  Grid<double> scores(2 * kReach + 1, 2 * kReach + 1);
  for (int y = 0; y < scores.height; ++y) {
    for (int x = 0; x < scores.width; ++x) scores(x, y) = correlation(from, to, x - kReach, y - kReach);
  }
  const auto best = std::max_element(scores.values.begin(), scores.values.end());
  const auto [y, x] = std::div(static_cast<int>(best - scores.values.begin()), scores.width);
  if (std::max(std::abs(x - kReach), std::abs(y - kReach)) == kReach) return std::nullopt;
  return PaletteFit{{kPaletteBinWidth * (x - kReach + peak_of(scores(x - 1, y), *best, scores(x + 1, y))),
                     kPaletteBinWidth * (y - kReach + peak_of(scores(x, y - 1), *best, scores(x, y + 1)))},
                    *best};
}

}  // namespace evenlight
