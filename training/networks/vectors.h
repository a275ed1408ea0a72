// Test vectors that tie the networks here to the library's. docs/weights.md lists their contents.
#pragma once

#include "data/tensor_file.h"

namespace evenlight::training {

/// Narrow networks with random weights, as METHOD-vectors.safetensors in `folder`.
void write_vectors(const Path& folder);

/// Every tensor that follows from the weights and the first input of such a file.
Tensors derived_vectors(const TensorFile& file);

}  // namespace evenlight::training
