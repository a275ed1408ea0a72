// Weighted k-means on log chromaticities, for each number of lights in turn.
#include "light/clusters.h"

#include <algorithm>
#include <complex>

namespace evenlight {
namespace {

using Chroma = std::complex<double>;  // the logarithms of red and blue over green

constexpr std::size_t kMostLights = 4;
constexpr double kSmallestAngle = 5;  // between two lights, in degrees in sRGB
constexpr double kSmallestShare = 0.04;
// An even mix of two lights, cut into k parts, leaves an error that falls as 1 / k². A further
// light has to do this much better, or every gradient would count as a row of lights.
constexpr double kBetterThanMix = 0.7;
constexpr int kCandidates = 61;
constexpr int kMostSteps = 30;

Chroma chroma_of(const Vec3& light) { return {std::log(light[0] / light[1]), std::log(light[2] / light[1])}; }
Vec3 light_with(Chroma chroma) { return {std::exp(chroma.real()), 1, std::exp(chroma.imag())}; }
double squared(Chroma step) { return step.real() * step.real() + step.imag() * step.imag(); }

class KMeans {
 public:
  explicit KMeans(const Grid<LocalLight>& map) : centres_(1) {
    for (const LocalLight& local : map.values) points_.push_back({chroma_of(local.colour), local.weight});
    settle();
  }

  // The new centre starts at the candidate that lowers the error most, so no chance is involved.
  void add_centre() {
    Chroma best;
    double most = -1;
    for (int i = 0; i < kCandidates; ++i) {
      const Chroma candidate = points_[(2 * i + 1) * points_.size() / kCandidates / 2].chroma;
      double gain = 0;
      for (const Point& point : points_)
        gain += point.weight * std::max(0., point.distance - squared(point.chroma - candidate));
      if (gain > most) std::tie(best, most) = std::pair(candidate, gain);
    }
    centres_.push_back(best);
    settle();
  }

  [[nodiscard]] double error() const {
    double sum = 0;
    for (const Point& point : points_) sum += point.weight * point.distance;
    return sum;
  }

  [[nodiscard]] bool are_distinct() const {
    for (std::size_t i = 0; i < centres_.size(); ++i) {
      if (shares_[i] < kSmallestShare) return false;
      for (std::size_t j = 0; j < i; ++j) {
        const double apart =
            angle(kWideToSrgb * light_with(centres_[i]), kWideToSrgb * light_with(centres_[j]));
        if (apart < kSmallestAngle) return false;
      }
    }
    return true;
  }

  [[nodiscard]] Clusters clusters() const {
    Clusters result;
    for (const Chroma centre : centres_) result.lights.push_back(light_with(centre));
    for (const Point& point : points_) result.nearest.push_back(point.centre);
    return result;
  }

 private:
  struct Point {
    Chroma chroma;
    double weight;
    int centre = -1;
    double distance = 0;  // squared
  };

  // Returns whether a point changed sides.
  bool assign() {
    bool changed = false;
    for (Point& point : points_) {
      const auto nearest = std::min_element(centres_.begin(), centres_.end(), [&](Chroma a, Chroma b) {
        return squared(point.chroma - a) < squared(point.chroma - b);
      });
      const auto centre = static_cast<int>(nearest - centres_.begin());
      changed |= centre != point.centre;
      point.centre = centre;
      point.distance = squared(point.chroma - *nearest);
    }
    return changed;
  }

  void settle() {
    shares_.resize(centres_.size());
    for (int step = 0; assign() && step < kMostSteps; ++step) {
      std::vector<Chroma> sums(centres_.size());
      std::vector<double> weights(centres_.size());
      double total = 1e-30;
      for (const Point& point : points_) {
        sums[point.centre] += point.weight * point.chroma;
        weights[point.centre] += point.weight;
        total += point.weight;
      }
      for (std::size_t i = 0; i < centres_.size(); ++i) {
        if (weights[i] > 0) centres_[i] = sums[i] / weights[i];
        shares_[i] = weights[i] / total;
      }
    }
  }

  std::vector<Point> points_;
  std::vector<Chroma> centres_;
  std::vector<double> shares_;
};

}  // namespace

Clusters find_clusters(const Grid<LocalLight>& map) {
  KMeans means(map);
  Clusters best = means.clusters();
  double to_beat = HUGE_VAL;
  for (std::size_t count = 2; count <= kMostLights; ++count) {
    means.add_centre();
    const double error = means.error() * static_cast<double>(count * count);
    if (!means.are_distinct() || error >= to_beat) continue;
    best = means.clusters();
    to_beat = error * kBetterThanMix;
  }
  return best;
}

double separation(const Vec3& first, const Vec3& second) {
  return squared(chroma_of(first) - chroma_of(second));
}

}  // namespace evenlight
