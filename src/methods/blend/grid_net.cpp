#include "methods/blend/grid_net.h"

#include <cmath>

#include "core/parallel.h"

namespace evenlight {
namespace {

Tensor features_of(Tensor renders) {
  parallel_for(renders.height, [&](int y) {
    float* row = renders.at(0, y);
    for (float* rgb = row; rgb < row + renders.width * renders.channels; rgb += 3) {
      const float green = rgb[1];
      rgb[0] = 3 * std::log((rgb[0] + 0.05F) / (green + 0.05F));
      rgb[1] = 3 * std::log((rgb[2] + 0.05F) / (green + 0.05F));
      rgb[2] = 2 * green - 1;
    }
  });
  return renders;
}

}  // namespace

GridNet::Unit::Unit(const Weights& weights, const std::string& name, std::array<int, 3> channels, int stride)
    : before(weights.floats(name + ".before.weight", 1)[0]),
      between(weights.floats(name + ".between.weight", 1)[0]),
      first(Conv(weights, name + ".first", {channels[0], channels[1], 3, stride}).for_large_tensors()),
      second(Conv(weights, name + ".second", {channels[1], channels[2], 3}).for_large_tensors()) {}

void GridNet::Unit::add_to(Tensor& sum, const Tensor& x, Tensor& middle) const {
  first.assign(middle, x, before);
  sum.values.empty() ? second.assign(sum, middle, between) : second.add_to(sum, middle, between);
}

GridNet::GridNet(ByteSpan file) {
  const Weights weights(file, "blend");
  presets_ = weights.text("presets");
  if (presets_ != "tds" && presets_ != "tfdcs")
    unsupported("the weights are for the unknown presets " + presets_);
  const std::string& space = weights.text("space");
  if (space != "srgb" && space != "linear") unsupported("the weights blend in the unknown space " + space);
  linear_ = space == "linear";

  const int top = weights.number("width", 1, 64);
  const int count = static_cast<int>(presets_.size());
  stem_ = Unit(weights, "stem", {3 * count, 2 * top, top});
  stem_skip_ = Conv(weights, "stem_skip", {3 * count, top});
  head_ = Unit(weights, "head", {top, 2 * top, count});
  head_skip_ = Conv(weights, "head_skip", {top, count});
  parallel_for(kRows * kColumns, [&](int i) {
    const int row = i % kRows;
    const int column = i / kRows;
    const std::string place = std::to_string(row) + '.' + std::to_string(column);
    const int c = top << row;
    Node& node = nodes_[row][column];
    if (column > 0) node.across = Unit(weights, "across." + place, {c, 2 * c, c});
    if (column < kColumns / 2 && row > 0) node.vertical = Unit(weights, "down." + place, {c / 2, c, c}, 2);
    if (column >= kColumns / 2 && row < kRows - 1)
      node.vertical = Unit(weights, "up." + place, {2 * c, c, c});
  });
}

Tensor GridNet::operator()(Tensor renders) const {
  std::array<Tensor, kRows> x;
  std::array<Tensor, kRows> narrow, wide;  // each keeps its size, and so is never cleared again
  renders = features_of(std::move(renders));
  x[0] = stem_skip_(renders);
  stem_.add_to(x[0], renders, wide[0]);
  renders = {};
  for (int column = 0; column < kColumns; ++column) {
    const bool goes_down = column < kColumns / 2;
    for (int step = 0; step < kRows; ++step) {
      const int row = goes_down ? step : kRows - 1 - step;
      const Node& node = nodes_[row][column];
      if (column > 0) node.across.add_to(x[row], x[row], wide[row]);
      if (step == 0) continue;
      if (goes_down) {
        node.vertical.add_to(x[row], x[row - 1], narrow[row]);
      } else {
        wide[row] = resize(x[row + 1], x[row].width, x[row].height, std::move(wide[row]));
        node.vertical.add_to(x[row], wide[row], narrow[row]);
      }
    }
  }
  Tensor scores = head_skip_(x[0]);
  head_.add_to(scores, x[0], wide[0]);
  for (const float score : scores.values) {
    if (!std::isfinite(score)) damaged("the weights give a blend that is not finite");
  }
  return softmax(std::move(scores));
}

}  // namespace evenlight
