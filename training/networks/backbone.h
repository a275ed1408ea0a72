// A pretrained network that knows what things are: DINOv2 (Oquab and others, 2023), as Hugging Face stores
// it.
#pragma once

#include "data/tensor_file.h"

namespace evenlight::training {

/// One row for each picture in eight-bit sRGB. Pictures of like things get like rows.
Tensor describe_pictures(const TensorFile& backbone, const Tensor& pictures);

}  // namespace evenlight::training
