// One photo from its input to its output.
#pragma once

#include "evenlight/shoot.h"

namespace evenlight {

struct Export {
  std::string request;   ///< The recipe of the shoot's own settings, without edits or matching.
  bool in_batch = true;  ///< As in JobOptions.
  bool dry_run = false;
  std::function<void(const Light&)> on_saved;
};

/// Throws Error, which names the file.
Result export_photo(const Corrector& corrector, const Job& job, const Export& how);

}  // namespace evenlight
