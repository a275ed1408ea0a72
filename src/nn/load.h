#pragma once

#include <memory>

#include "core/file.h"

namespace evenlight {

/// Makes a `Network` from the bytes of the user's file, whose name errors then carry. Without a file,
/// all callers share one that is made from the built-in weights.
template <typename Network, ByteSpan (*kBuiltIn)()>
std::shared_ptr<const Network> load_weights(const std::filesystem::path& file) {
  if (!file.empty())
    return naming(file, [&] { return std::make_shared<const Network>(InputFile(file).bytes()); });
  static const auto built_in = std::make_shared<const Network>(kBuiltIn());
  return built_in;
}

}  // namespace evenlight
