// The training loop of every method.
#pragma once

#include <functional>
#include <ostream>

#include "methods/method.h"

namespace evenlight::training {

using MakeMethod = std::function<std::shared_ptr<Method>()>;

struct RunOptions {
  Path folder;  ///< Gets checkpoint.safetensors, weights.safetensors and curve.csv.
  Path from{};  ///< Weights to start with.
  /// The run ends at the first of these budgets that it reaches; 0 is no limit.
  double minutes = 0;
  std::int64_t samples = 0;
  std::int64_t batch = 32;
  double rate = 2e-3;
  double decay = .1;
  std::string optimiser = "muon";
  std::uint32_t seed = 0;
  std::int64_t validations = 10;
  std::int64_t validation_samples = 1024;
  double checkpoint_seconds = 60;
  bool bfloat16 = false;
  std::int64_t pool = 0;  ///< The size of a Pool to draw from. With 0, each step waits for fresh samples.
};

/// Goes on from the folder's checkpoint if there is one. With a budget in samples, a run without a pool on
/// the CPU gives the same weights whether or not it was stopped.
void train(const MakeMethod& make_method, const DataOptions& data, const RunOptions& options,
           torch::Device device, std::ostream& log);

/// Prints one line of validation figures for each weights file, and trains nothing.
void compare(const MakeMethod& make_method, const std::vector<Path>& weights, const DataOptions& data,
             const RunOptions& options, torch::Device device, std::ostream& log);

}  // namespace evenlight::training
