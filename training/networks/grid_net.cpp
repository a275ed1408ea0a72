#include "networks/grid_net.h"

namespace evenlight::training {

Tensor grid_input(const std::vector<Tensor>& renders) {
  std::vector<Tensor> planes;
  for (const Tensor& codes : renders) {
    // In logarithms a light is an offset, the same in shade as in highlights, so it is learnt sooner.
    planes.push_back(3 * log_chroma(codes + .05));
    planes.push_back(2 * channel(codes, 1) - 1);
  }
  return torch::cat(planes, 1);
}

TensorFile for_three_presets(TensorFile weights) {
  const std::int64_t width = weights.number("width");
  const auto reduce = [&](const std::string& name, torch::IntArrayRef shape, std::int64_t axis) {
    const Tensor five = weights.tensor(name, shape).to(torch::kFloat).unflatten(axis, {5, -1});
    const Tensor three = five.slice(axis, 0, 5, 2);
    if (axis == 1) {
      // The f and c renders lie about midway between their neighbours, which can stand in for them.
      const Tensor halves = five.slice(axis, 1, 5, 2) / 2;
      three.slice(axis, 0, 2) += halves;
      three.slice(axis, 1, 3) += halves;
    }
    weights.tensors[name] = three.flatten(axis, axis + 1);
  };
  reduce("stem.first.weight", {2 * width, 15, 3, 3}, 1);
  reduce("stem_skip.weight", {width, 15, 1, 1}, 1);
  reduce("head.second.weight", {5, 2 * width, 3, 3}, 0);
  reduce("head.second.bias", {5}, 0);
  reduce("head_skip.weight", {5, width, 1, 1}, 0);
  reduce("head_skip.bias", {5}, 0);
  weights.metadata["presets"] = "tds";
  return weights;
}

Tensor GridNet::Unit::operator()(const Tensor& x) const {
  return second->forward(between->forward(first->forward(before->forward(x))));
}

/// With no norms in the network, `gain` sets how much of its input's size a new unit passes on.
GridNet::Unit GridNet::unit(const std::string& name, std::array<std::int64_t, 3> channels,
                            std::int64_t stride, double gain) {
  const auto conv = [&](const std::string& part, int i, std::int64_t step, double scale) {
    auto layer =
        add<PlainConv>(*this, name + part,
                       torch::nn::Conv2dOptions(channels[i], channels[i + 1], 3).stride(step).padding(1));
    layer->weight.detach().normal_(0, scale * std::sqrt(2 / (9 * static_cast<double>(channels[i]))));
    layer->bias.detach().zero_();
    return layer;
  };
  return {add<Prelu>(*this, name + ".before", name == "stem" ? 1 : .25),
          add<Prelu>(*this, name + ".between", .25), conv(".first", 0, stride, 1),
          conv(".second", 1, 1, gain)};
}

GridNet::GridNet(const GridShape& shape)
    : Network({{"method", "blend"},
               {"presets", shape.presets},
               {"width", std::to_string(shape.width)},
               {"space", shape.linear ? "linear" : "srgb"}}) {
  const std::int64_t presets = std::ssize(shape.presets);
  const std::int64_t top = shape.width;
  stem_ = unit("stem", {3 * presets, 2 * top, top}, 1, .5);
  stem_skip_ = add<PlainConv>(*this, "stem_skip", 3 * presets, top, 1);
  for (int row = 0; row < kRows; ++row) {
    const std::int64_t c = top << row;
    for (int column = 0; column < kColumns; ++column) {
      const std::string node = c10::str(".", row, ".", column);
      const bool descends = column < kColumns / 2;
      if (column > 0) across_[row][column] = unit("across" + node, {c, 2 * c, c}, 1, .2);
      if (descends && row > 0)
        vertical_[row][column] = unit("down" + node, {c / 2, c, c}, 2, column == 0 ? 1 : .4);
      if (!descends && row < kRows - 1) vertical_[row][column] = unit("up" + node, {2 * c, c, c}, 1, .4);
    }
  }
  head_ = unit("head", {top, 2 * top, presets}, 1, .05);
  head_skip_ = add<PlainConv>(*this, "head_skip", top, presets, 1);
  head_skip_->weight.detach().mul_(.2);
}

Tensor GridNet::forward(const Tensor& input) {
  const Tensor planes = channels_last(input);
  std::array<Tensor, kRows> x{stem_skip_->forward(planes) + stem_(planes)};
  for (int row = 1; row < kRows; ++row) x[row] = vertical_[row][0](x[row - 1]);
  for (int column = 1; column < kColumns; ++column) {
    const bool descends = column < kColumns / 2;
    for (int i = 0; i < kRows; ++i) {
      const int row = descends ? i : kRows - 1 - i;
      x[row] = x[row] + across_[row][column](x[row]);
      if (i == 0) continue;
      x[row] = x[row] +
               vertical_[row][column](descends ? x[row - 1] : stretch(x[row + 1], x[row].sizes().slice(2)));
    }
  }
  return to_planes(head_skip_->forward(x[0]) + head_(x[0])).softmax(1);
}

}  // namespace evenlight::training
