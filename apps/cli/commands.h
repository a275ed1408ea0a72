// The commands, apart from how their arguments are parsed. Each returns the exit status.
#pragma once

#include "evenlight/evenlight.h"

namespace evenlight::cli {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

struct CorrectArguments {
  std::vector<std::string> inputs;
  std::string output;
  MethodOptions method;
  SaveOptions save;
};
int run_correct(const CorrectArguments& arguments);

struct EstimateArguments {
  std::string input;
  MethodOptions method;
  std::string map;
  std::filesystem::path weight_maps;
  bool json = false;
  bool overwrite = false;
};
int run_estimate(const EstimateArguments& arguments);

struct EvalArguments {
  std::string folder;
  MethodOptions method;
  bool json = false;
};
int run_eval(const EvalArguments& arguments);

}  // namespace evenlight::cli
