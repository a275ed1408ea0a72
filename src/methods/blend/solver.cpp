#include "methods/blend/solver.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace evenlight {
namespace {

constexpr int kAxes = 5;
constexpr int kBits = 12;                 // of a key for each axis
constexpr double kOwnWeight = 2 * kAxes;  // the blur is 1, 2, 1 along each axis
constexpr int kBalancingSteps = 10;

// The cells of a five-dimensional grid, of place and colour, that hold a pixel.
struct BilateralGrid {
  BilateralGrid(const Tensor& guide, const SolverOptions& options);

  std::vector<int> vertex_of;  // each pixel
  std::vector<double> pixels;  // in each vertex
  std::vector<std::pair<int, int>> neighbours;
};

std::uint64_t key_of(int x, int y, const float* rgb, const SolverOptions& options) {
  const double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
  std::uint64_t key = 0;
  for (const double place : {y / options.spatial, x / options.spatial, 255 * luma / options.luma,
                             (128 + 255 * (rgb[2] - luma) / 1.772) / options.chroma,
                             (128 + 255 * (rgb[0] - luma) / 1.402) / options.chroma}) {
    key = key << kBits | static_cast<int>(place);
  }
  return key;
}

BilateralGrid::BilateralGrid(const Tensor& guide, const SolverOptions& options) {
  std::vector<std::uint64_t> key_of_pixel;
  std::vector<std::uint64_t> keys;
  for (int y = 0; y < guide.height; ++y) {
    for (int x = 0; x < guide.width; ++x) {
      const std::uint64_t key = key_of_pixel.emplace_back(key_of(x, y, guide.at(x, y), options));
      if (keys.empty() || key != keys.back()) keys.push_back(key);
    }
  }
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  pixels.resize(keys.size());
  int vertex = 0;
  for (const std::uint64_t key : key_of_pixel) {
    if (key != keys[vertex])
      vertex = static_cast<int>(std::lower_bound(keys.begin(), keys.end(), key) - keys.begin());
    ++pixels[vertex_of.emplace_back(vertex)];
  }
  // The keys are sorted, and so are their neighbours along one axis: one walk finds all the pairs.
  for (int axis = 0; axis < kAxes; ++axis) {
    std::size_t other = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::uint64_t wanted = keys[i] + (std::uint64_t{1} << axis * kBits);
      while (other + 1 < keys.size() && keys[other] < wanted) ++other;
      if (keys[other] == wanted) neighbours.emplace_back(i, other);
    }
  }
}

// Scales for the vertices under which the blur keeps each one's share of pixels.
std::vector<double> balancing_scales(const BilateralGrid& grid) {
  std::vector<double> scales(grid.pixels.size(), 1);
  std::vector<double> blurred(scales.size());
  for (int step = 0; step < kBalancingSteps; ++step) {
    for (std::size_t i = 0; i < scales.size(); ++i) blurred[i] = kOwnWeight * scales[i];
    for (const auto& [a, b] : grid.neighbours) {
      blurred[a] += scales[b];
      blurred[b] += scales[a];
    }
    for (std::size_t i = 0; i < scales.size(); ++i)
      scales[i] = std::sqrt(scales[i] * grid.pixels[i] / blurred[i]);
  }
  return scales;
}

}  // namespace

Tensor solve_bilateral(Tensor maps, const Tensor& guide, const SolverOptions& options) {
  const BilateralGrid grid(guide, options);
  const std::vector<double> scales = balancing_scales(grid);
  const int vertices = static_cast<int>(grid.pixels.size());

  // λ times the Laplacian of the scaled blur, plus each vertex's pixels, which are all trusted alike.
  std::vector<SparseEntry> entries;
  std::vector<double> own = grid.pixels;
  for (const auto& [a, b] : grid.neighbours) {
    const double bond = options.smoothness * scales[a] * scales[b];
    entries.insert(entries.end(), {{a, b, -bond}, {b, a, -bond}});
    own[a] += bond;
    own[b] += bond;
  }
  for (int i = 0; i < vertices; ++i) entries.push_back({i, i, own[i]});

  Rows sums{vertices, std::vector<double>(grid.pixels.size() * maps.channels)};
  const auto for_each_value = [&](const auto& work) {
    float* value = maps.values.data();
    for (const int vertex : grid.vertex_of) {
      for (int k = 0; k < maps.channels; ++k) work(*value++, k * vertices + vertex);
    }
  };
  for_each_value([&](float value, int place) { sums.values[place] += value; });
  Rows solutions = sums;
  for (std::size_t i = 0; i < sums.values.size(); ++i) solutions.values[i] /= grid.pixels[i % vertices];
  solve_sparse(entries, sums, options.convergence, solutions);
  for_each_value([&](float& value, int place) { value = static_cast<float>(solutions.values[place]); });
  return maps;
}

}  // namespace evenlight
