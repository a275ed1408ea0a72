#include "eval/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace evenlight {
namespace {

constexpr int kResamples = 1000;

Statistics statistics_of(std::span<const double> sorted) {
  const auto mean_of = [](std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.) / static_cast<double>(values.size());
  };
  const double q1 = quantile(sorted, 0.25);
  const double median = quantile(sorted, 0.5);
  const double q3 = quantile(sorted, 0.75);
  return {.mean = mean_of(sorted),
          .median = median,
          .q1 = q1,
          .q3 = q3,
          .trimean = (q1 + 2 * median + q3) / 4,
          .worst25 = mean_of(sorted.last((sorted.size() + 3) / 4)),
          .p90 = quantile(sorted, 0.9),
          .max = sorted.back()};
}

// Counting how often each value is drawn leaves the sample sorted.
std::vector<double> resampled(const std::vector<double>& sorted, std::mt19937_64& random) {
  std::vector<int> draws(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) ++draws[random() % sorted.size()];
  std::vector<double> sample;
  sample.reserve(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) sample.insert(sample.end(), draws[i], sorted[i]);
  return sample;
}

}  // namespace

double quantile(std::span<const double> sorted, double share) {
  const double rank = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], rank - std::floor(rank));
}

Errors errors_of(std::vector<double> values) {
  std::vector<double> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  const auto worst = static_cast<int>(std::max_element(values.begin(), values.end()) - values.begin());
  Errors errors{.values = std::move(values), .statistics = statistics_of(sorted), .worst = worst};

  std::mt19937_64 random;
  std::vector<Statistics> samples(kResamples);
  for (Statistics& sample : samples) sample = statistics_of(resampled(sorted, random));
  for (const auto& [name, value] : kStatistics) {
    std::vector<double> spread(kResamples);
    for (int i = 0; i < kResamples; ++i) spread[i] = samples[i].*value;
    std::sort(spread.begin(), spread.end());
    errors.low.*value = quantile(spread, 0.025);
    errors.high.*value = quantile(spread, 0.975);
  }
  return errors;
}

}  // namespace evenlight
