// The field network: a U-net with a summary of the whole picture added at every level.
#pragma once

#include "nn/conv.h"

namespace evenlight {

class FieldNetwork {
 public:
  static constexpr int kFeatures = 8;

  explicit FieldNetwork(const Weights& weights);

  /// 64×64 features to 32×32 cells.
  [[nodiscard]] Tensor operator()(const Tensor& features) const;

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
};

}  // namespace evenlight
