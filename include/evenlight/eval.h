#pragma once

#include <functional>
#include <map>

#include "evenlight/estimator.h"

#pragma GCC visibility push(default)
namespace evenlight {

/// Errors by name: "recovery", "reproduction" and "mae" in degrees, "mse" in squared 8-bit codes,
/// and "delta_e". A data set has those that apply to it.
using Scores = std::map<std::string, double>;

struct Statistics {
  double mean, median, q1, q3, trimean;
  double worst25;  ///< The mean of the worst quarter.
};

struct PictureScores {
  std::string name;
  Scores scores;
};

struct Evaluation {
  std::string layout;
  std::vector<PictureScores> pictures;
  std::map<std::string, Statistics> statistics;
};

/// Called after each picture, by one thread at a time.
using Progress = std::function<void(int done, int total)>;

/// Scores a method on a data set, whose layout is recognised by its files.
Evaluation evaluate(const std::filesystem::path& folder, const Estimator& estimator,
                    const Progress& progress = {});

}  // namespace evenlight
#pragma GCC visibility pop
