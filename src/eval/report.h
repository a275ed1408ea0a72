// An evaluation as files for people.
#pragma once

#include "eval/data_set.h"

namespace evenlight {

/// A row for each picture and method.
std::string csv_of(const Evaluation& evaluation);

/// A web page that needs no other file and runs no script. `data` has the evaluation's pictures as its items.
std::string report_of(const std::string& title, const Evaluation& evaluation, const DataSet& data);

}  // namespace evenlight
