// Carries out a plan. A file that fails does not stop the others.
#pragma once

#include "evenlight/evenlight.h"

namespace evenlight::cli {

struct BatchOptions {
  bool match = false;
  bool json = false;
  bool dry_run = false;
  int jobs = 0;  ///< 0 follows the machine.
};

/// Returns the exit status.
int run_batch(const Plan& plan, const Corrector& corrector, const BatchOptions& options);

}  // namespace evenlight::cli
