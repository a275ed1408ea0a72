// The simulator's samples as tensors.
#pragma once

#include "samples/scenes.h"

namespace evenlight::training {

/// The members are those of SamplePlanes and of Labels, which are batch × 1 × 1 × 1.
struct Batch {
  Tensor picture, truth, light;
  Tensor features;              ///< Of the picture, unless the recipe has presets.
  std::vector<Tensor> renders;  ///< sRGB codes, at each of the recipe's presets.
  Tensor source, kind, is_raw, is_edit, coverage;
  Tensor meaning;  ///< batch × kMeaningSize, as in Pack.

  [[nodiscard]] std::vector<Tensor*> members();
  [[nodiscard]] Batch part(std::int64_t index, std::int64_t parts) const;
};

/// LibTorch's seed decides the samples.
Batch make_batch(const Scenes& scenes, const Recipe& recipe, std::int64_t count);

/// Eight-bit sRGB. Each sample shows its picture or renders, then its light and its truth.
Tensor contact_sheet(const Batch& batch);

}  // namespace evenlight::training
