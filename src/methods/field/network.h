// The field network: a U-net with a summary of the whole picture added at every level.
#pragma once

#include <optional>

#include "nn/conv.h"

namespace evenlight {

class FieldNetwork {
 public:
  static constexpr int kFeatures = 8;

  struct Output {
    Tensor field;  ///< 32×32 cells, weakened as far as they are in doubt.
    std::optional<double> confidence;
  };

  /// From the bytes of a weights file.
  explicit FieldNetwork(ByteSpan file);

  /// From 64×64 features. Without `judge`, the field is whole and there is no confidence.
  [[nodiscard]] Output operator()(const Tensor& features, bool judge) const;

 private:
  struct Down {
    Conv shrink, first, second;
  };
  struct Up {
    Conv narrow, context, mix;
  };

  Conv stem_;
  std::array<Down, 4> down_;
  Conv context_;
  std::array<Up, 3> up_;
  Conv local_, overall_;
  bool judges_ = false;  // weights of version 1 have no judge
  Conv judge_, verdict_;
};

}  // namespace evenlight
