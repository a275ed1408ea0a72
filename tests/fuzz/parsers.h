// Each parser of untrusted bytes, for libFuzzer and for the seeded tests. It may throw Error, and nothing
// else.
#pragma once

#include <map>
#include <string>

#include "core/bytes.h"

namespace evenlight {

struct Parser {
  Bytes (*sample)();  ///< A valid input. May write in the current folder.
  void (*parse)(ByteSpan);
};

const std::map<std::string, Parser>& parsers();

}  // namespace evenlight
