// 1. Link each picture with those near it in time that overlap it or have its colours.
// 2. Give each one offset, so that linked pictures agree on the whole.
// 3. Where pictures overlap, average their fields, so that they agree at every place.
#include "evenlight/match.h"

#include <atomic>
#include <limits>
#include <mutex>
#include <numeric>

#include "core/algebra.h"
#include "light/inside.h"
#include "match/graph.h"

namespace evenlight {
namespace {

constexpr double kLeaderWeight = 1000;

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

// The values that differ along the edges as `difference` says, by least squares, with a slight pull towards
// `own`. They are rounded, so that a photo which is added to one group leaves the results of the others as
// they are.
std::vector<double> agreed(const std::vector<double>& own, const std::vector<double>& says,
                           const std::vector<Edge>& edges,
                           const std::function<double(const Link&)>& difference) {
  constexpr double kPull = 0.02;
  constexpr double kSteps = 8192;
  const int count = static_cast<int>(own.size());
  std::vector<SparseEntry> terms;
  Rows wanted{count, own};
  Rows solved = wanted;
  for (int i = 0; i < count; ++i) {
    terms.push_back({i, i, kPull * says[i] * says[i]});
    wanted.values[i] *= terms.back().value;
  }
  for (const auto& [a, b, link] : edges) {
    const double weight = link.aligned ? 1 : 0.3;
    terms.insert(terms.end(), {{a, a, weight}, {b, b, weight}, {a, b, -weight}, {b, a, -weight}});
    wanted.values[a] -= weight * difference(link);
    wanted.values[b] += weight * difference(link);
  }
  solve_sparse(terms, wanted, {2 * count, std::numeric_limits<double>::epsilon()}, solved);
  for (double& value : solved.values) value = std::round(value * kSteps) / kSteps + 0.;
  return solved.values;
}

struct View {
  const Light* light;
  Gains offset;
  Overlap overlap;
  double say;
  double step = brightness_of(overlap.level);
};

// A picture's say fades towards its edges, so that no seam shows where it ends.
Light averaged(const std::vector<View>& views) {
  constexpr int kCells = 32;
  int width = kCells;
  int height = kCells;
  for (const View& view : views) {  // spots and strokes make a leader's light finer
    width = std::max(width, view.light->width());
    height = std::max(height, view.light->height());
  }
  return light_from(cells_from(width, height, [&](double x, double y) {
    Light::Cell mean{};
    double total = 0;
    for (const View& view : views) {
      const Vec3 at = view.overlap.map * Vec3{x, y, 1};
      const double weight = view.say * std::max(0., at[0] * (1 - at[0])) * std::max(0., at[1] * (1 - at[1]));
      if (weight == 0) continue;
      const Light::Cell there = view.light->at(at[0], at[1]);
      // A brightness t is tanh of half a level, and this is the sum of two such.
      Light::Cell cell =
          fit_cell([&](double t) { return gains_at(there, (t + view.step) / (1 + t * view.step)); });
      shift(cell, view.offset);
      shift(cell, view.overlap.balance);
      total += weight;
      mean = mix(mean, cell, static_cast<float>(weight / total));
    }
    return mean;
  }));
}

class Matcher {
 public:
  Matcher(std::span<const Shot> shots, const MatchOptions& options, Graph graph)
      : shots_(shots), count_(static_cast<int>(shots.size())), graph_(std::move(graph)), says_(count_, 1) {
    if (options.leader) says_.at(*options.leader) = kLeaderWeight;
    Groups overlapping(count_);
    for (const Edge& edge : graph_.edges) {
      if (edge.link.aligned) overlapping.join(edge.first, edge.second);
    }
    // Likeness adds only error where a chain of overlaps says the same.
    std::erase_if(graph_.edges, [&](const Edge& edge) {
      return !edge.link.aligned && overlapping.root(edge.first) == overlapping.root(edge.second);
    });
    find_views(find_offsets());
    find_exposures();
  }

  [[nodiscard]] Light light_of(int i) const {
    Light light = says_[i] > 1 ? at(i).light : averaged(views_[i]);
    light.set_confidence(at(i).light.confidence());
    Light::Impl{.exposure = exposures_[i]}.put_in(light);
    return light;
  }

  /// From 1, or 0 for a picture that stands alone.
  [[nodiscard]] std::vector<int> numbered_groups(bool one_place) const {
    Groups groups(count_);
    std::vector<bool> is_joined(count_);
    const auto join = [&](int a, int b) {
      groups.join(a, b);
      is_joined[a] = is_joined[b] = true;
    };
    for (const Edge& edge : graph_.edges) join(edge.first, edge.second);
    for (const Kinship& kin : graph_.kin) join(kin.first, kin.second);
    for (const auto& [blank, other] : graph_.stand_ins) join(blank, other);
    std::vector<int> numbers(count_);
    std::vector<int> of_root(count_);
    int numbered = 0;
    for (int i = 0; i < count_; ++i) {
      if (!has(i) || !(is_joined[i] || (one_place && count_ > 1))) continue;
      int& number = of_root[one_place ? 0 : groups.root(i)];
      if (number == 0) number = ++numbered;
      numbers[i] = number;
    }
    return numbers;
  }

 private:
  [[nodiscard]] bool has(int i) const { return Shot::Impl::of(shots_[i]) != nullptr; }
  [[nodiscard]] const Shot::Impl& at(int i) const { return *Shot::Impl::of(shots_[i]); }

  // Each picture starts from the mean light of its kin, since estimates err more than a light changes.
  [[nodiscard]] std::vector<Gains> find_offsets() const {
    constexpr double kMostSay = 10;
    std::vector<Gains> offsets(count_);
    for (int c = 0; c < 2; ++c) {
      std::vector<double> pooled(count_);
      std::vector<double> totals = says_;
      for (const auto& [a, b, weight] : graph_.kin) {
        for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)}) {
          const double say = weight * std::min(says_[other], kMostSay);
          if (says_[own] == 1) pooled[own] += say * (at(other).overall[c] - at(own).overall[c]);
          totals[own] += say;
        }
      }
      std::ranges::transform(pooled, totals, pooled.begin(), std::divides());
      pooled = agreed(pooled, says_, graph_.edges, [&](const Link& link) { return -link.shift[c]; });
      for (int i = 0; i < count_; ++i) offsets[i][c] = pooled[i];
    }
    return offsets;
  }

  void find_views(const std::vector<Gains>& offsets) {
    constexpr std::size_t kMostViews = 16;
    views_.resize(count_);
    const auto add = [&](int to, int seen, const Overlap& overlap) {
      if (views_[to].size() < kMostViews || says_[seen] > 1)
        views_[to].push_back({&at(seen).light, offsets[seen], overlap, says_[seen]});
    };
    for (int i = 0; i < count_; ++i) {
      if (has(i)) add(i, i, {diagonal(kOnes), {}, 0});
    }
    for (const auto& [a, b, link] : graph_.edges) {
      if (const std::optional<Overlap> overlap = link.overlap) {
        add(a, b, *overlap);
        add(b, a, overlap->reversed());
      }
    }
    for (const auto& [blank, other] : graph_.stand_ins) views_[blank] = views_[other];
  }

  // A surface that two pictures share must be brightened to one level in both.
  void find_exposures() {
    std::vector<Edge> aligned = graph_.edges;
    // A tone curve lies between a raw file and a finished photo, so no one factor relates their levels.
    std::erase_if(aligned, [&](const Edge& edge) {
      return !edge.link.aligned || at(edge.first).is_raw != at(edge.second).is_raw;
    });
    std::vector<double> keys(count_);
    std::vector<double> needs(count_);
    for (int i = 0; i < count_; ++i) {
      if (!has(i)) continue;
      keys[i] = at(i).exposure.key;
      needs[i] = at(i).exposure.need;
    }
    keys = agreed(keys, says_, aligned, [](const Link& link) { return link.exposure; });
    needs = agreed(needs, says_, aligned, [](const Link& /*link*/) { return 0.; });
    for (int i = 0; i < count_; ++i) exposures_.push_back({std::min(keys[i], 0.), needs[i]});
  }

  std::span<const Shot> shots_;
  int count_;
  Graph graph_;
  std::vector<double> says_;
  std::vector<std::vector<View>> views_;
  std::vector<Exposure> exposures_;
};

}  // namespace

std::vector<Match> match(std::span<const Shot> shots, const MatchOptions& options) {
  if (options.leader && *options.leader >= shots.size()) invalid("the leader is not among the shots");
  if (shots.empty()) return {};
  std::mutex mutex;
  std::size_t steps = 0;  // two for each picture
  std::atomic<bool> stopped = false;
  const auto go_on = [&] {
    const std::scoped_lock lock(mutex);
    if (!stopped && options.on_progress) stopped = !options.on_progress(++steps / 2, shots.size());
    return !stopped;
  };
  Graph graph = graph_of(shots, options, go_on);
  if (stopped) return {};
  const Matcher matcher(shots, options, std::move(graph));
  const std::vector<int> groups = matcher.numbered_groups(options.one_place);
  std::vector<Match> matches(shots.size());
  parallel_for(static_cast<int>(shots.size()), [&](int i) {
    const Shot::Impl* shot = Shot::Impl::of(shots[i]);
    if (stopped || shot == nullptr) return;
    matches[i] = {groups[i], groups[i] > 0 ? matcher.light_of(i) : shot->light};
    go_on();
  });
  if (stopped) matches.clear();
  return matches;
}

}  // namespace evenlight
