// The three networks of Buzzelli and others: pix2pix's pair, and a VGG-16 that picks the consensus.
#pragma once

#include "networks/layers.h"

namespace evenlight::training {

constexpr std::int64_t kConsensuses = 5;  // mean, median, left, centre, right

/// A U-net from features to the log chroma of each pixel's light.
class Generator : public Network {
 public:
  Generator(std::int64_t side, std::int64_t width);

  /// Built to the file's own size, for inference.
  static std::shared_ptr<Generator> load(const TensorFile& file);

  Tensor forward(const Tensor& input);
  [[nodiscard]] std::int64_t side() const { return side_; }

 private:
  std::int64_t side_;
  std::vector<std::shared_ptr<Conv>> down_, up_;
};

/// A PatchGAN. Each logit judges 70 × 70 pixels, and a side of 224 gives 16 × 16 of them.
class Discriminator : public Module {
 public:
  explicit Discriminator(std::int64_t width);
  Tensor forward(const Tensor& picture, const Tensor& candidate);

 private:
  std::vector<std::shared_ptr<Conv>> layers_;
};

/// A score for each consensus, from the generator's input and output.
class Selector : public Network {
 public:
  Selector(std::int64_t side, std::int64_t width);
  Tensor forward(const Tensor& input);

 private:
  std::vector<std::vector<std::shared_ptr<Conv>>> groups_;
  std::shared_ptr<PlainConv> gather_;
  std::shared_ptr<Linear> hidden_, scores_;
};

/// Each consensus of a light map, as batch × kConsensuses × 3.
Tensor consensuses(const Tensor& thumbnail, const Tensor& light);

}  // namespace evenlight::training
