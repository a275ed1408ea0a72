#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "evenlight/light.h"

namespace evenlight {

struct MethodInfo {
  std::string name;
  std::string description;
  std::vector<std::string> options;  ///< The names of the fields of MethodOptions that it takes.
};

/// Every method; the first is the default.
EVENLIGHT_EXPORT std::vector<MethodInfo> methods();

/// Every value of MethodOptions::consensus; the first is the default.
EVENLIGHT_EXPORT std::vector<std::string> consensuses();

/// An option that is set for a method that does not take it is an error.
struct EVENLIGHT_EXPORT MethodOptions {
  std::string name = "field";
  std::filesystem::path weights;  ///< A safetensors file to use instead of the built-in weights.

  std::string presets;   ///< blend: "tfdcs" or "tds". If empty, those of the weights, or else "tfdcs".
  bool ensemble = true;  ///< blend: average the weights of three scales.
  bool solver = true;    ///< blend: make the weights follow the picture's edges.

  std::string consensus;           ///< gan: how the map becomes the light. If empty, "median".
  std::filesystem::path selector;  ///< gan: weights for the consensus "learned".

  std::optional<double> norm;   ///< Grey world and its kin: the Minkowski norm, from 1 to infinity.
  std::optional<double> sigma;  ///< Grey world and its kin: the blur, in pixels of the thumbnail.

  bool judge = true;  ///< field: correct less where in doubt, and give a confidence.
  bool quick = true;  ///< blend: give the network smaller renders than the paper does.

  /// Throws Error for an unknown method, or an option that it does not take.
  void check() const;
};

/// The options for each of several methods, each keeping those that it takes. `name` may be "all" or a
/// list with commas, and so may `consensus`. Throws Error if none of the methods takes an option that is set.
EVENLIGHT_EXPORT std::vector<MethodOptions> expand(const MethodOptions& options);

/// A method with its weights loaded. Make one and keep it: copies are cheap, and threads may share it.
class EVENLIGHT_EXPORT Estimator {
 public:
  explicit Estimator(const MethodOptions& options = {});

  /// The light is white for pictures that hold no evidence: colourless, tiny or very thin ones.
  [[nodiscard]] Light estimate(const ImageView& image) const;
  /// `estimate` and then `apply`, with one look at the picture for both.
  Light correct(const ImageView& image, void* out, std::ptrdiff_t out_stride = 0) const;

  [[nodiscard]] const MethodOptions& options() const { return options_; }

  struct Impl;

 private:
  MethodOptions options_;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace evenlight
