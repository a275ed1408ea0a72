#pragma once

#include "data/pixels.h"

namespace evenlight::training {

/// In CIELAB, one value for each face. The hue is in degrees.
struct Skin {
  Tensor lightness, chroma, hue;
};

/// The mean colour of nose and cheeks, in faces that fill their pictures of linear Rec. 2020.
Skin skin_of(const Tensor& faces);

}  // namespace evenlight::training
