#include "eval/report.h"

#include <algorithm>
#include <numeric>

#include "core/parallel.h"
#include "eval/chart.h"
#include "evenlight/preview.h"
#include "evenlight/version.h"

namespace evenlight {
namespace {

constexpr int kPictureSide = 320;

// A neutral grey page, as colour is judged on it.
constexpr const char* kHead = R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>evenlight: {}</title>
<style>
:root { color-scheme: light dark; --page: #f6f6f6; --ink: #1c1c1c; --faint: #666; --rule: #ddd; --mark: #2563a8 }
@media (prefers-color-scheme: dark) {
  :root { --page: #1c1c1c; --ink: #eee; --faint: #aaa; --rule: #3a3a3a; --mark: #7db1ec }
}
body { background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif;
  max-width: 1040px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h2 { margin: 2em 0 .2em }
p, small, figcaption { color: var(--faint) }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .3em .6em; text-align: right; border-bottom: 1px solid var(--rule); line-height: 1.2 }
th:first-child { text-align: left }
td small { display: block; font-size: 11px; font-weight: normal }
.least { color: var(--mark); font-weight: bold }
svg { margin-top: 1.5em; font-size: 13px; fill: var(--ink) }
.grid { stroke: var(--rule) }
.bars { fill: var(--mark); opacity: .55 }
.whisker, .box, circle { stroke: var(--ink) }
.box { stroke-width: 4 }
circle { fill: var(--page); stroke-width: 1.5 }
h4 { margin: .8em 0 .3em; font-weight: normal }
.pictures { display: grid; grid-template-columns: repeat(4, 1fr); gap: 6px }
figure { margin: 0; font-size: 13px }
img { display: block; width: 100%; max-height: 260px; object-fit: contain; object-position: left }
</style>
)";

// The best choice knows the truth, so it does not compete.
double least(const Evaluation& evaluation, const std::string& metric, double Statistics::* value) {
  double found = HUGE_VAL;
  for (const MethodResult& method : evaluation.methods) {
    if (method.options) found = std::min(found, method.errors.at(metric).statistics.*value);
  }
  return found;
}

Html statistics_table(const Evaluation& evaluation, const std::string& metric) {
  const int places = metric == "mse" ? 0 : 2;
  Html table;
  table.add("<div class=wide><table><tr><th>method");
  for (const auto& [name, value] : kStatistics) table.add("<th>{}", {name});
  for (const MethodResult& method : evaluation.methods) {
    const Errors& errors = method.errors.at(metric);
    table.add("\n<tr><th>{}", {method.label});
    for (const auto& [name, value] : kStatistics) {
      const bool wins = evaluation.methods.size() > 1 && method.options &&
                        errors.statistics.*value == least(evaluation, metric, value);
      table.add(wins ? "<td class=least>{}" : "<td>{}", {decimal(errors.statistics.*value, places)});
      // No resample can exceed the largest value, so its interval would mislead.
      if (value != &Statistics::max)
        table.add("<small>{}–{}</small>",
                  {decimal(errors.low.*value, places), decimal(errors.high.*value, places)});
    }
  }
  return table.add("</table></div>\n");
}

Html overview(const Evaluation& evaluation) {
  Html table;
  table.add("<div class=wide><table><tr><th>method");
  for (const Metric& metric : kMetrics) {
    if (evaluation.methods[0].errors.contains(metric.name)) table.add("<th>{}", {metric.title});
  }
  table.add("<th>Time per picture");
  for (const MethodResult& method : evaluation.methods) {
    table.add("\n<tr><th>{}", {method.label});
    for (const std::string& metric : evaluation.metrics)
      table.add("<td>{}", {decimal(method.errors.at(metric).statistics.mean, metric == "mse" ? 0 : 2)});
    table.add("<td>{}", {method.options ? decimal(1000 * method.seconds, 1) + " ms" : ""});
  }
  return table.add("</table></div>\n");
}

Html pictures_of(const Trial& trial, const Estimator& estimator) {
  const auto [result, light] = trial.corrected(estimator);
  const std::pair<const char*, Image> pictures[] = {{"input", trial.picture},
                                                    {"result", result},
                                                    {"truth", trial.truth()},
                                                    {"light map", draw(light, trial.picture, kPictureSide)}};
  Html row;
  row.add("<div class=pictures>");
  for (const auto& [caption, image] : pictures) {
    row.add("<figure><img alt=\"{}\" src=\"{}\"><figcaption>{}</figcaption></figure>",
            {caption, data_url(to_srgb(shrink(image, kPictureSide))), caption});
  }
  return row.add("</div>\n");
}

Html examples(const MethodResult& method, const std::string& metric, const DataSet& data) {
  if (!method.options) return {};
  const Estimator estimator(*method.options);
  const std::vector<double>& values = method.errors.at(metric).values;
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return values[a] < values[b]; });
  Html section;
  section.add("<h3>{}</h3>\n", {method.label});
  for (const auto& [rank, i] :
       {std::pair{"Best", order.front()}, {"Median", order[order.size() / 2]}, {"Worst", order.back()}}) {
    const DataSet::Item& item = data.items[i];
    section.add("<h4><b>{}</b>, {} {}: <bdi>{}</bdi></h4>{}",
                {rank, metric, decimal(values[i], 2), item.files[0].filename().string(),
                 pictures_of(item.load(), estimator)});
  }
  return section;
}

}  // namespace

std::string report_of(const std::string& title, const Evaluation& evaluation, const DataSet& data) {
  Html page;
  page.add(kHead, {title});
  page.add(
      "<h1>{}</h1>\n<p>{} pictures in the layout {}, scored by evenlight {}. Less is better. This table has "
      "the mean errors, and the median time to correct a picture that is in memory.</p>\n{}",
      {title, std::to_string(evaluation.pictures.size()), evaluation.layout, kVersion, overview(evaluation)});
  if (!evaluation.faults.empty()) {
    page.add("<h2>Left out</h2><ul>");
    for (const std::string& fault : evaluation.faults) page.add("<li>{}", {fault});
    page.add("</ul>\n");
  }
  for (const Metric& metric : kMetrics) {
    if (!evaluation.methods[0].errors.contains(metric.name)) continue;
    page.add(
        "<h2>{}</h2>\n<p>{} Under each figure is its 95% bootstrap interval.</p>\n{}{}"
        "<p>Bars count pictures. The thick line spans the quartiles, with a dot at the median; the thin "
        "one ends at the 90th percentile.</p>\n",
        {metric.title, metric.meaning, statistics_table(evaluation, metric.name),
         distribution_chart(evaluation.methods, metric.name)});
  }
  const std::string lead =
      evaluation.methods[0].errors.contains("delta_e") && evaluation.metrics[0] != "recovery"
          ? "delta_e"
          : evaluation.metrics[0];
  std::vector<Html> sections(evaluation.methods.size());
  parallel_for(static_cast<int>(sections.size()),
               [&](int i) { sections[i] = examples(evaluation.methods[i], lead, data); });
  page.add("<h2>Best, median and worst pictures</h2>\n");
  for (const Html& section : sections) page.add("{}", {section});
  return page.add("</html>\n").markup();
}

}  // namespace evenlight
