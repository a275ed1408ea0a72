// 1. Link each picture with those near it in time that overlap it or have its colours.
// 2. Give each one offset, so that linked pictures agree on the whole.
// 3. Where pictures overlap, average their fields, so that they agree at every place.
#include "evenlight/match.h"

#include <limits>
#include <numeric>

#include "core/algebra.h"
#include "match/link.h"

namespace evenlight {
namespace {

constexpr int kNeighbours = 40;  // that follow a picture

struct Edge {
  int first, second;
  Link link;
};

class Groups {
 public:
  explicit Groups(int count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }
  void join(int a, int b) { parents_[root(a)] = root(b); }
  int root(int i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }

 private:
  std::vector<int> parents_;
};

std::vector<Edge> find_edges(std::span<const Shot> shots) {
  std::vector<int> order;
  for (int i = 0; i < std::ssize(shots); ++i) {
    if (shots[i].data() != nullptr) order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return shots[a].data()->time < shots[b].data()->time; });
  const int count = static_cast<int>(order.size());
  std::vector<std::vector<Edge>> found(count);
  parallel_for(count, [&](int i) {
    for (int j = i + 1; j < std::min(count, i + 1 + kNeighbours); ++j) {
      if (const auto link = link_of(*shots[order[i]].data(), *shots[order[j]].data()))
        found[i].push_back({order[i], order[j], *link});
    }
  });
  std::vector<Edge> edges;
  for (const std::vector<Edge>& some : found) edges.insert(edges.end(), some.begin(), some.end());
  return edges;
}

// Least squares, with a slight pull towards each picture's own estimate.
std::vector<Gains> find_offsets(int count, const std::vector<Edge>& edges) {
  constexpr double kPull = 0.02;
  std::vector<SparseEntry> terms;
  Rows wanted{count, std::vector<double>(2 * count)};  // red, then blue
  Rows solved = wanted;
  terms.reserve(count + 4 * edges.size());
  for (int i = 0; i < count; ++i) terms.push_back({i, i, kPull});
  for (const auto& [a, b, link] : edges) {
    const double weight = link.aligned ? 1 : 0.3;
    terms.insert(terms.end(), {{a, a, weight}, {b, b, weight}, {a, b, -weight}, {b, a, -weight}});
    for (int c = 0; c < 2; ++c) {
      wanted.values[c * count + a] += weight * link.shift[c];
      wanted.values[c * count + b] -= weight * link.shift[c];
    }
  }
  solve_sparse(terms, wanted, {2 * count, std::numeric_limits<double>::epsilon()}, solved);
  std::vector<Gains> offsets(count);
  for (int i = 0; i < count; ++i) offsets[i] = {solved.values[i], solved.values[count + i]};
  return offsets;
}

struct View {
  const Light* light;
  Gains offset;
  Overlap overlap;
};

// A picture's say fades towards its edges, so that no seam shows where it ends.
Light averaged(const std::vector<View>& views) {
  constexpr int kCells = 48;
  return light_from(cells_from(kCells, kCells, [&](double x, double y) {
    Light::Cell mean{};
    double total = 0;
    for (const View& view : views) {
      const Vec3 at = view.overlap.map * Vec3{x, y, 1};
      const double weight = std::max(0., at[0] * (1 - at[0])) * std::max(0., at[1] * (1 - at[1]));
      if (weight == 0) continue;
      const Light::Cell there = view.light->at(at[0], at[1]);
      Light::Cell cell = fit_cell(
          [&](double t) { return gains_at(there, brightness_of(level_of(t) + view.overlap.level)); });
      shift(cell, view.offset);
      shift(cell, view.overlap.balance);
      total += weight;
      mean = mix(mean, cell, static_cast<float>(weight / total));
    }
    return mean;
  }));
}

}  // namespace

std::vector<Match> match(std::span<const Shot> shots) {
  const int count = static_cast<int>(shots.size());
  if (count == 0) return {};
  std::vector<Edge> edges = find_edges(shots);
  Groups groups(count);
  for (const Edge& edge : edges) {
    if (edge.link.aligned) groups.join(edge.first, edge.second);
  }
  // Likeness adds only error where a chain of overlaps says the same.
  std::erase_if(edges, [&](const Edge& edge) {
    return !edge.link.aligned && groups.root(edge.first) == groups.root(edge.second);
  });
  const std::vector<Gains> offsets = find_offsets(count, edges);

  std::vector<std::vector<View>> views(count);
  const auto view_of = [&](int i, const Overlap& overlap) {
    return View{&shots[i].data()->light, offsets[i], overlap};
  };
  for (const auto& [a, b, link] : edges) {
    groups.join(a, b);
    for (const int i : {a, b}) {
      if (views[i].empty()) views[i].push_back(view_of(i, {diagonal(kOnes), {}, 0}));
    }
    if (const std::optional<Overlap> overlap = link.overlap) {
      views[a].push_back(view_of(b, *overlap));
      views[b].push_back(view_of(a, overlap->reversed()));
    }
  }

  std::vector<Match> matches(count);
  std::vector<int> numbers(count);
  int numbered = 0;
  for (int i = 0; i < count; ++i) {
    if (!views[i].empty()) {
      int& number = numbers[groups.root(i)];
      if (number == 0) number = ++numbered;
      matches[i] = {number, averaged(views[i])};
      matches[i].light.set_confidence(shots[i].data()->light.confidence());
    } else if (shots[i].data() != nullptr) {
      matches[i].light = shots[i].data()->light;
    }
  }
  return matches;
}

}  // namespace evenlight
