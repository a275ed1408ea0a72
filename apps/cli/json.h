#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

namespace evenlight::cli {

using Json = nlohmann::ordered_json;

/// One line on standard output. Bytes of a file name that are not UTF-8 become U+FFFD.
inline void print(const Json& value) {
  std::puts(value.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
  std::fflush(stdout);
}

}  // namespace evenlight::cli
