#include "match/graph.h"

#include <atomic>

namespace evenlight {
namespace {

constexpr int kNeighbours = 40;  // that follow a picture
constexpr std::size_t kCloserLooks = 5;
constexpr int kEnoughOverlaps = 2;
constexpr std::int64_t kLongestGap = 3600;  // seconds

struct Walk {
  std::span<const Shot> shots;
  const MatchOptions& options;
  std::vector<int> order;  // by time

  [[nodiscard]] const Shot::Impl& at(int shot) const { return *Shot::Impl::of(shots[shot]); }

  // In seconds, if it is known. The caller's word that they are of one place outranks the clock.
  [[nodiscard]] std::optional<std::int64_t> gap(int a, int b) const {
    if (options.one_place) return 0;
    const std::optional<std::int64_t> first = at(a).time;
    const std::optional<std::int64_t> second = at(b).time;
    if (!first || !second) return std::nullopt;
    return std::abs(*first - *second);
  }

  // A photographer gives one white balance to a run of frames that look alike. Both constants were chosen on
  // validation days of events.
  [[nodiscard]] double kinship(int a, int b, double colours) const {
    constexpr double kSeconds = 900;
    const std::optional<std::int64_t> seconds = gap(a, b);
    if (!seconds || at(a).is_raw != at(b).is_raw) return 0;
    return std::exp(static_cast<double>(-*seconds) / kSeconds) * std::pow(colours, 4);
  }

  void link_onwards(int place, Graph& graph) const {
    constexpr double kLeastKinship = 0.2;
    const int a = order[place];
    std::vector<std::tuple<double, int, double>> ranked;
    const auto consider = [&](int b, double favour) {
      if (at(b).is_mute || gap(a, b).value_or(0) > kLongestGap) return;
      const double view = same_view(at(a).glance, at(b).glance);
      const double colours = same_colours(at(a).glance, at(b).glance);
      if (const double weight = kinship(a, b, colours); weight > kLeastKinship)
        graph.kin.push_back({a, b, weight});
      ranked.emplace_back(favour + view + colours, b, view);
    };
    const int leader = options.leader ? static_cast<int>(*options.leader) : -1;
    if (a == leader || at(a).is_mute) return;
    if (leader >= 0 && Shot::Impl::of(shots[leader]) != nullptr) consider(leader, 4);
    // The next picture is the likeliest to show the same place, even where it looks different.
    for (int next = place + 1; next < std::min<int>(std::ssize(order), place + 1 + kNeighbours); ++next) {
      if (order[next] != leader) consider(order[next], 1. / (next - place));
    }
    std::ranges::sort(ranked, std::greater());
    ranked.resize(std::min(ranked.size(), kCloserLooks));
    int overlaps = 0;
    for (const auto& [score, b, view] : ranked) {
      // Further overlaps add little, but the frames of a bracket must all agree, and cost less.
      if (overlaps >= kEnoughOverlaps && view < kSameView) continue;
      if (const std::optional<Link> link = link_of(at(a), at(b), view, gap(a, b))) {
        graph.edges.push_back({a, b, *link});
        overlaps += link->aligned ? 1 : 0;
      }
    }
  }

  // What little a blank frame shows must agree with its neighbour, or else the clock or the caller must.
  void find_stand_in(int place, Graph& graph) const {
    constexpr int kReach = 6;  // half of a long bracket
    constexpr std::int64_t kBurst = 30;
    const int blank = order[place];
    const bool is_featureless = same_view(at(blank).glance, at(blank).glance) < 0.5;
    std::pair best(0.25, -1);
    for (int near = std::max(0, place - kReach); near < std::min<int>(std::ssize(order), place + kReach + 1);
         ++near) {
      const int other = order[near];
      if (other == blank || at(other).is_mute || at(other).is_raw != at(blank).is_raw) continue;
      const std::optional<std::int64_t> seconds = gap(blank, other);
      if (seconds.value_or(0) > kLongestGap) continue;
      const bool is_close = at(blank).is_blank() && (seconds ? *seconds <= kBurst : is_featureless) &&
                            at(blank).glance.shape == at(other).glance.shape;
      best = std::max(best, {same_view(at(blank).glance, at(other).glance) + (is_close ? 0.3 : 0) +
                                 0.05 / std::abs(near - place),
                             other});
    }
    if (best.second >= 0) graph.stand_ins.emplace_back(blank, best.second);
  }
};

}  // namespace

Graph graph_of(std::span<const Shot> shots, const MatchOptions& options, const std::function<bool()>& go_on) {
  Walk walk{shots, options};
  for (int i = 0; i < std::ssize(shots); ++i) {
    if (Shot::Impl::of(shots[i]) != nullptr) walk.order.push_back(i);
  }
  std::ranges::stable_sort(walk.order, {}, [&](int i) { return walk.at(i).time; });
  std::vector<Graph> parts(walk.order.size());
  std::atomic<bool> stopped = false;
  parallel_for(static_cast<int>(parts.size()), [&](int place) {
    if (stopped) return;
    walk.link_onwards(place, parts[place]);
    if (walk.at(walk.order[place]).is_faint()) walk.find_stand_in(place, parts[place]);
    if (!go_on()) stopped = true;
  });
  Graph graph;
  for (const Graph& part : parts) {
    graph.edges.insert(graph.edges.end(), part.edges.begin(), part.edges.end());
    graph.kin.insert(graph.kin.end(), part.kin.begin(), part.kin.end());
    graph.stand_ins.insert(graph.stand_ins.end(), part.stand_ins.begin(), part.stand_ins.end());
  }
  // An overlap says more than a neighbour does.
  std::vector<bool> overlaps(shots.size());
  for (const auto& [a, b, link] : graph.edges) {
    if (link.aligned) overlaps[a] = overlaps[b] = true;
  }
  std::erase_if(graph.stand_ins, [&](const auto& pair) {
    return overlaps[pair.first] || (!walk.at(pair.first).is_blank() && !overlaps[pair.second]);
  });
  return graph;
}

}  // namespace evenlight
