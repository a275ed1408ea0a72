// What every method is. table.cpp names them.
#pragma once

#include "core/bytes.h"
#include "evenlight/estimator.h"
#include "image/scene.h"

namespace evenlight {

class Method {
 public:
  virtual ~Method() = default;
  /// Called from many threads at once, and only for scenes that show their light.
  [[nodiscard]] virtual Light estimate(const Scene& scene) const = 0;
};

/// `weights` is the user's file, or empty for the built-in ones. It lasts only for the call.
using MakeMethod = std::shared_ptr<const Method> (*)(const MethodOptions& options, ByteSpan weights);

/// Throws for an unknown name or unfit weights.
std::shared_ptr<const Method> make_method(const MethodOptions& options);

}  // namespace evenlight
