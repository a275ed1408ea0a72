#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "evenlight/light.h"

#pragma GCC visibility push(default)
namespace evenlight {

struct MethodInfo {
  std::string name;
  std::string description;
};

/// Every method; the first is the default.
std::vector<MethodInfo> methods();

struct MethodOptions {
  std::string name = "field";
  std::filesystem::path weights;  ///< A safetensors file to use instead of the built-in weights.
};

class Method;

/// A method with its weights loaded. Make one and keep it: copies are cheap, and threads may share it.
class Estimator {
 public:
  explicit Estimator(const MethodOptions& options = {});

  /// The light is white for pictures that hold no evidence: colourless, tiny or very thin ones.
  [[nodiscard]] Light estimate(const ImageView& image) const;
  /// `estimate` and then `apply`, with one look at the picture for both.
  Light correct(const ImageView& image, void* out, std::ptrdiff_t out_stride = 0) const;

  [[nodiscard]] const MethodOptions& options() const { return options_; }
  [[nodiscard]] const Method& method() const { return *method_; }

 private:
  MethodOptions options_;
  std::shared_ptr<const Method> method_;
};

}  // namespace evenlight
#pragma GCC visibility pop
