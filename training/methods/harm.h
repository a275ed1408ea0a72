// What a method does to the things that must keep their colour: good photos, sunsets and skin.
#pragma once

#include <functional>

#include "methods/method.h"

namespace evenlight::training {

/// `correct` gets finished pictures of side × side, in linear Rec. 2020.
Figures harm_to_photos(const Pack& pack, std::int64_t side,
                       const std::function<Tensor(const Tensor&)>& correct);

}  // namespace evenlight::training
