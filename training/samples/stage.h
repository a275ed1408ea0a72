// Scenes split into what each light contributes, with a colour chosen for each light.
#pragma once

#include "samples/lights.h"
#include "samples/scenes.h"

namespace evenlight::training {

/// Values for each sample are batch × 1 × 1 × 1.
struct Stage {
  Tensor layers;  ///< batch × lights × 3 × side × side, in linear sRGB, under white light.
  Tensor truth;   ///< Their sum, or the edited half of a pair.
  Lights lights;
  Tensor source;    ///< A Source.
  Tensor is_raw;    ///< Whether the camera is to give linear data.
  Tensor contrast;  ///< The power of its tone curve.
  Tensor shoulder;  ///< The curve ends with x / (1 + shoulder · x), which drains the colour of highlights.
  Tensor coverage;  ///< The share of the scene's side that is in view.
  Tensor well_balanced;  ///< The chance that a finished picture needs no correction.
  Tensor kind;           ///< A photo's Kind; kGeneral for the other sources.
  Tensor meaning;        ///< batch × kMeaningSize, as in Pack.
};

Stage random_stage(const Scenes& scenes, const Recipe& recipe, std::int64_t count);

}  // namespace evenlight::training
