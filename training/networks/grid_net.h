// The GridNet of Afifi, Brubaker and Brown, which weighs renders of one scene at several presets.
#pragma once

#include <array>

#include "networks/layers.h"

namespace evenlight::training {

struct GridShape {
  std::string presets = "tds";  ///< One letter for each.
  std::int64_t width = 8;
  bool linear = false;  ///< Whether the weights blend linear values rather than sRGB codes.
};

/// `renders` are sRGB codes, one tensor for each preset.
Tensor grid_input(const std::vector<Tensor>& renders);

/// `tfdcs` weights as a start for `tds`, which then needs far less training.
TensorFile for_three_presets(TensorFile weights);

class GridNet : public Network {
 public:
  explicit GridNet(const GridShape& shape);

  /// One plane for each preset; they sum to 1.
  Tensor forward(const Tensor& input);

 private:
  static constexpr int kRows = 4;
  static constexpr int kColumns = 6;

  struct Unit {
    std::shared_ptr<Prelu> before, between;
    std::shared_ptr<PlainConv> first, second;

    Tensor operator()(const Tensor& x) const;
  };
  Unit unit(const std::string& name, std::array<std::int64_t, 3> channels, std::int64_t stride, double gain);

  Unit stem_, head_;
  std::shared_ptr<PlainConv> stem_skip_, head_skip_;
  /// By the node that they feed. `vertical_` leads down in the first three columns, and up in the rest.
  std::array<std::array<Unit, kColumns>, kRows> across_, vertical_;
};

}  // namespace evenlight::training
