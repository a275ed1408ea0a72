#include "eval/chart.h"

#include <algorithm>
#include <cmath>

namespace evenlight {
namespace {

constexpr double kLeft = 130;
constexpr double kWidth = 840;
constexpr double kRow = 44;
constexpr double kTallestBar = 26;

// From 0 to a round number. Larger errors are drawn at its end.
struct Axis {
  explicit Axis(double largest) {
    const double rough = std::max(largest, 0.01) / 10;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    step = power * (rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    steps = std::max(1, static_cast<int>(std::ceil(largest / step)));
  }
  [[nodiscard]] double share(double value) const { return std::min(value / (step * steps), 1.); }
  [[nodiscard]] double x(double value) const { return kLeft + kWidth * share(value); }

  double step;
  int steps;
};

void draw_histogram(Html& svg, const std::vector<double>& values, const Axis& axis, double base) {
  const int bins = axis.steps * (values.size() < 200 ? 5 : 10);
  std::vector<int> counts(bins);
  for (const double value : values) ++counts[std::min(bins - 1, static_cast<int>(axis.share(value) * bins))];
  const int most = *std::max_element(counts.begin(), counts.end());
  svg.add("<path class=bars d=\"");
  for (int i = 0; i < bins; ++i) {
    if (counts[i] == 0) continue;
    svg.add("M{} {}v-{}h{}V{}z", {kLeft + kWidth * i / bins, base,
                                  std::max(1., kTallestBar * counts[i] / most), kWidth / bins - 1, base});
  }
  svg.add("\"/>");
}

void draw_box(Html& svg, const Statistics& s, const Axis& axis, double y) {
  svg.add("<path class=whisker d=\"M{} {}H{}\"/><path class=box d=\"M{} {}H{}\"/><circle cx={} cy={} r=4 />",
          {axis.x(s.q3), y, axis.x(s.p90), axis.x(s.q1), y, axis.x(s.q3), axis.x(s.median), y});
}

}  // namespace

Html distribution_chart(const std::vector<MethodResult>& methods, const std::string& metric) {
  double largest = 0;
  for (const MethodResult& method : methods) {
    const Statistics& s = method.errors.at(metric).statistics;
    largest = std::max(largest, std::min(s.max, 1.5 * s.p90));
  }
  const Axis axis(largest);
  const double height = kRow * static_cast<double>(methods.size());
  Html svg;
  svg.add("<svg viewBox=\"0 0 1000 {}\" role=img aria-label=\"Distribution of {}\">", {height + 24, metric});
  const int places = std::max(0, -static_cast<int>(std::floor(std::log10(axis.step))));
  for (int i = 0; i <= axis.steps; ++i) {
    const double x = axis.x(i * axis.step);
    svg.add("<path class=grid d=\"M{} 0V{}\"/><text x={} y={} text-anchor=middle>{}{}</text>",
            {x, height, x, height + 17, i == axis.steps ? "≥" : "", decimal(i * axis.step, places)});
  }
  double base = kTallestBar + 5;
  for (const MethodResult& method : methods) {
    const Errors& errors = method.errors.at(metric);
    svg.add("\n<text x={} y={} text-anchor=end>{}</text>", {kLeft - 12, base - 2, method.label});
    draw_histogram(svg, errors.values, axis, base);
    draw_box(svg, errors.statistics, axis, base + 5);
    base += kRow;
  }
  return svg.add("</svg>\n");
}

}  // namespace evenlight
