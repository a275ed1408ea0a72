// The one sample generator: a stage seen through a random camera.
#pragma once

#include "samples/scenes.h"

namespace evenlight::training {

struct Batch {
  Tensor picture;               ///< Linear Rec. 2020, with white at 1. Raw data goes above it.
  Tensor truth;                 ///< The same scene and camera under white lights.
  Tensor light;                 ///< The log chroma that a grey surface has at each pixel of the picture.
  std::vector<Tensor> renders;  ///< sRGB codes, at each of the recipe's presets.
  Tensor is_raw, source, coverage, kind, meaning;  ///< As in Stage.
};

Batch make_batch(const Scenes& scenes, const Recipe& recipe, std::int64_t count);

/// Eight-bit sRGB. Each sample shows its picture or renders, then its light and its truth.
Tensor contact_sheet(const Batch& batch);

}  // namespace evenlight::training
