#pragma once

#include <functional>
#include <map>

#include "evenlight/estimator.h"

namespace evenlight {

struct EvalOptions {
  bool srgb = false;          ///< Render linear camera data, and score pictures in place of lights.
  bool post_capture = false;  ///< Keep the data set's preset renders from `blend`, which then makes its own.
  bool good_photos = false;   ///< The folder holds photos that need no correction, each its own truth.
  bool again = false;         ///< Also measure how much a result changes when it is corrected again.

  std::filesystem::path report;  ///< Where to save a self-contained web page. "-" is standard output.
  std::filesystem::path csv;     ///< Where to save a row for each picture and method.
  bool overwrite = false;        ///< The data set's own files are never replaced.
};

struct Statistics {
  double mean, median, q1, q3, trimean;
  double worst25;  ///< The mean of the worst quarter.
  double p90, max;
};

struct NamedStatistic {
  const char* name;
  double Statistics::* value;
};
inline constexpr NamedStatistic kStatistics[] = {
    {"mean", &Statistics::mean}, {"median", &Statistics::median},   {"q1", &Statistics::q1},
    {"q3", &Statistics::q3},     {"trimean", &Statistics::trimean}, {"worst25", &Statistics::worst25},
    {"p90", &Statistics::p90},   {"max", &Statistics::max}};

/// One kind of error of one method.
struct Errors {
  std::vector<double> values;  ///< In the order of Evaluation::pictures.
  Statistics statistics;
  Statistics low, high;  ///< The 95% bootstrap interval of each statistic.
  int worst;             ///< The index of the largest value.
};

struct MethodResult {
  std::string label;  ///< The method's name, and the consensus if one was asked for.
  /// Not set for "gan best-choice", which is each picture's least error among several consensuses.
  std::optional<MethodOptions> options;
  std::map<std::string, Errors> errors;  ///< By metric.
  std::vector<std::size_t> doubtful;     ///< The indices of the pictures whose light is in doubt.
  double seconds = 0;                    ///< The median time to correct a picture, without reading it.
};

struct Evaluation {
  std::string layout;
  std::vector<std::string> pictures;  ///< File names.
  /// Those that apply, by their keys in docs/evaluation.md.
  std::vector<std::string> metrics;
  std::vector<MethodResult> methods;
  /// What was left out, and why: rows without a picture, pictures without a truth, damaged files.
  std::vector<std::string> faults;
};

/// Called after each picture, by one thread at a time.
using EvalProgress = std::function<void(int done, int total)>;

/// Scores methods on a data set, whose layout is recognised by its files. `methods` may name several, as
/// for `expand`. Throws Error if no picture can be scored.
EVENLIGHT_EXPORT Evaluation evaluate(const std::filesystem::path& folder, const MethodOptions& methods = {},
                                     const EvalOptions& options = {}, const EvalProgress& progress = {});

}  // namespace evenlight
