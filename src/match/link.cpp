#include "match/link.h"

#include "core/maths.h"
#include "match/align.h"

namespace evenlight {
namespace {

constexpr std::int64_t kShortGap = 600;  // seconds between pictures that are merely alike

double median_of(std::vector<double>& values) { return quantile(values, 0.5); }
double range_of(std::vector<double>& values) { return quantile(values, 0.75) - quantile(values, 0.25); }

std::optional<Link> link_by_overlap(const Shot::Impl& first, const Shot::Impl& second, double likeness) {
  // The frames of a bracket may share no corner. With their edges in the very same places, they need none.
  std::optional<Mat3> map = likeness > 0.9 ? std::nullopt : align(first.features, second.features);
  const bool is_same_view = likeness > kSameView;
  if (!map && is_same_view) map = diagonal(kOnes);
  if (!map) return std::nullopt;
  constexpr int kSteps = 32;
  std::array<std::vector<double>, 2> balance;
  std::array<std::vector<double>, 2> shift;
  std::vector<double> level;
  for (int row = 0; row < kSteps; ++row) {
    for (int column = 0; column < kSteps; ++column) {
      const Vec3 here{(column + 0.5) / kSteps, (row + 0.5) / kSteps, 1};
      const Vec3 there = *map * here;
      if (std::min(there[0], there[1]) < 0 || std::max(there[0], there[1]) > 1) continue;
      const Patch a = first.patch_at(here[0], here[1]);
      const Patch b = second.patch_at(there[0], there[1]);
      if (!a.has_colour || !b.has_colour) continue;
      const Gains from = first.corrected(a, here[0], here[1]);
      const Gains to = second.corrected(b, there[0], there[1]);
      for (int c = 0; c < 2; ++c) {
        balance[c].push_back(b.chroma[c] - a.chroma[c]);
        shift[c].push_back(to[c] - from[c]);
      }
      level.push_back(b.level - a.level);
    }
  }
  if (level.size() < 20) return std::nullopt;
  const Overlap overlap{*map, {median_of(balance[0]), median_of(balance[1])}, median_of(level)};
  const double chroma_range = std::max(range_of(balance[0]), range_of(balance[1]));
  // Only a watermark or a frame was the same, or the corners agreed by chance.
  if (!is_same_view && (range_of(level) > 0.6 || chroma_range > 0.3)) return std::nullopt;
  Link link{{median_of(shift[0]), median_of(shift[1])},
            true,
            {},
            overlap.level + second.mean_level - first.mean_level};
  if (chroma_range < 0.08) link.overlap = overlap;  // otherwise a lamp was switched, or the sun came out
  return link;
}

}  // namespace

std::optional<Link> link_of(const Shot::Impl& first, const Shot::Impl& second, double likeness,
                            std::optional<std::int64_t> gap) {
  if (const std::optional<Link> link = link_by_overlap(first, second, likeness)) return link;
  if (gap.value_or(0) > kShortGap) return std::nullopt;
  const std::optional<PaletteFit> fit = fit_palettes(first.palette, second.palette);
  if (!fit || fit->likeness < (gap ? 0.8 : 0.9)) return std::nullopt;
  return Link{fit->shift, false};
}

}  // namespace evenlight
