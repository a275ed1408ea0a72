// The default method: a network turns the thumbnail into a 32×32 Light.
#pragma once

#include "methods/method.h"
#include "nn/tensor.h"

namespace evenlight {

/// What the network sees of a scene.
Tensor field_features(const Scene& scene);
/// The same from another thumbnail of it.
Tensor field_features(const Scene& scene, const Thumbnail& thumbnail);

std::shared_ptr<const Method> make_field(const MethodOptions& options);

}  // namespace evenlight
