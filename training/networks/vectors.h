// Test vectors that tie the networks here to the library's. docs/weights.md lists their contents.
#pragma once

#include "data/tensor_file.h"

namespace evenlight::training {

/// Writes METHOD-vectors.safetensors into `folder`. All but field's hold narrow networks with random weights.
void write_vectors(const Path& folder, const TensorFile& field_weights);

/// Every tensor that follows from the weights and the first input of such a file.
Tensors derived_vectors(const TensorFile& file);
Tensors derived_field_vectors(const Tensors& vectors, const TensorFile& weights);

}  // namespace evenlight::training
