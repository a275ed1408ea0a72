// What a pretrained backbone adds to a pack.
#pragma once

#include "data/pack.h"

namespace evenlight::training {

/// `descriptions` has a row for each photo. Their main directions become the pack's meanings. Photos of no
/// stated kind that clearly resemble the indoor or the outdoor ones are given that kind.
void add_meanings(Pack& pack, const Tensor& descriptions);

}  // namespace evenlight::training
