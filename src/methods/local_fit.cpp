#include "methods/local_fit.h"

#include "colour/matrix.h"
#include "core/parallel.h"
#include "image/grid.h"

namespace evenlight {
namespace {

// Weighted sums over pixels, from which a regression follows.
struct Moments {
  struct Target {
    double sum = 0;
    Vec3 with_guide{};
  };
  double weight = 0;
  Vec3 guide{};
  Mat3 guide_products{};
  std::vector<Target> targets;

  void add(const Vec3& pixel, std::span<const float> values, double share) {
    targets.resize(values.size());
    const Vec3 weighed = pixel * share;
    weight += share;
    guide = guide + weighed;
    for (int i = 0; i < 3; ++i) guide_products[i] = guide_products[i] + weighed * pixel[i];
    for (std::size_t k = 0; k < values.size(); ++k) {
      targets[k].sum += share * values[k];
      targets[k].with_guide = targets[k].with_guide + weighed * values[k];
    }
  }

  void add(const Moments& other, double share) {
    targets.resize(std::max(targets.size(), other.targets.size()));
    weight += other.weight * share;
    guide = guide + other.guide * share;
    for (int i = 0; i < 3; ++i) guide_products[i] = guide_products[i] + other.guide_products[i] * share;
    for (std::size_t k = 0; k < other.targets.size(); ++k) {
      targets[k].sum += other.targets[k].sum * share;
      targets[k].with_guide = targets[k].with_guide + other.targets[k].with_guide * share;
    }
  }

  void solve(double stiffness, int slopes, float* out) const {
    const Vec3 mean = guide / weight;
    Mat3 covariance = diagonal(kOnes * stiffness);
    for (int i = 0; i < 3; ++i) covariance[i] = covariance[i] + guide_products[i] / weight - mean * mean[i];
    const Mat3 precision = inverse(covariance);
    for (const Target& target : targets) {
      const Vec3 slope = precision * ((target.with_guide - mean * target.sum) / weight);
      *out++ = static_cast<float>(target.sum / weight - dot(slope, mean));
      for (int i = 0; i < slopes; ++i) *out++ = static_cast<float>(slope[i]);
    }
  }
};

}  // namespace

Tensor fit_locally(const Tensor& targets, const Tensor& guides, const Tensor& trust, const LocalFit& fit) {
  Grid<Moments> cells(fit.width, fit.height);
  parallel_for(fit.height, [&](int row) {
    const auto first_of = [&](int cell) { return pieces_of(cell * targets.height, fit.height); };
    for (int y = first_of(row); y < first_of(row + 1); ++y) {
      for (int x = 0; x < targets.width; ++x) {
        Vec3 guide{};
        std::copy_n(guides.at(x, y), guides.channels, guide.begin());
        const double weight = trust.values.empty() ? 1 : *trust.at(x, y) + 1e-12;
        cells(x * fit.width / targets.width, row)
            .add(guide, std::span(targets.at(x, y), targets.channels), weight);
      }
    }
  });
  Moments whole;
  for (const Moments& cell : cells.values) whole.add(cell, 1);

  // Models are interpolated between cells, so each must hold for its neighbours' pixels too.
  constexpr double kNeighbour = 0.25;
  const double prior = 1e-3 / static_cast<double>(cells.values.size());
  Tensor models(fit.width, fit.height, targets.channels * (1 + guides.channels));
  parallel_for(fit.height, [&](int row) {
    for (int column = 0; column < fit.width; ++column) {
      Moments around;
      around.add(whole, prior);
      for (int y = std::max(row - 1, 0); y <= std::min(row + 1, fit.height - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, fit.width - 1); ++x)
          around.add(cells(x, y), (x == column ? 1 : kNeighbour) * (y == row ? 1 : kNeighbour));
      }
      around.solve(fit.stiffness, guides.channels, models.at(column, row));
    }
  });
  return models;
}

}  // namespace evenlight
