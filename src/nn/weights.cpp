#include "nn/weights.h"

#include <bit>
#include <charconv>
#include <cstring>

#include "core/system/system.h"

namespace evenlight {

Weights::Weights(ByteSpan file, const std::string& method, int newest) : contents_(parse_safetensors(file)) {
  const std::string& found = contents_.metadata["method"];
  if (found.empty()) unsupported("not evenlight's weights: the file names no method");
  if (found != method) unsupported("the weights are for the method " + found + ", not " + method);
  const std::string& version = contents_.metadata["version"];
  while (version_ <= newest && version != std::to_string(version_)) ++version_;
  if (version_ > newest) {
    unsupported("the weights have format version " + version + ", and this evenlight reads up to version " +
                std::to_string(newest));
  }
  // Enough for a file of half floats, with its layers padded. Pages that stay unused cost nothing.
  constexpr std::size_t kHugePage = (2 << 20) / sizeof(float);
  block_size_ = std::min<std::size_t>(file.size() / kHugePage + 1, 32) * kHugePage;
  block_ = allocate_floats(block_size_);
}

std::shared_ptr<float> Weights::room_for(std::size_t count) const {
  const std::size_t start = used_.fetch_add(count);
  if (start + count > block_size_) return allocate_floats(count);
  return {block_, block_.get() + start};
}

std::shared_ptr<float> allocate_floats(std::size_t count) {
  return std::reinterpret_pointer_cast<float>(allocate_large(count * sizeof(float)));
}

const std::string& Weights::text(const std::string& key) const {
  const auto found = contents_.metadata.find(key);
  if (found == contents_.metadata.end()) damaged("the weights do not state their " + key);
  return found->second;
}

int Weights::number(const std::string& key, int least, int most) const {
  const std::string& word = text(key);
  int value = least - 1;
  const char* end = word.data() + word.size();
  if (std::from_chars(word.data(), end, value).ptr != end || value < least || value > most) {
    damaged("the " + key + " of the weights is " + word + ", not between " + std::to_string(least) + " and " +
            std::to_string(most));
  }
  return value;
}

const StoredTensor& Weights::tensor(const std::string& name) const {
  const auto found = contents_.tensors.find(name);
  if (found == contents_.tensors.end()) damaged("the weights lack the tensor " + name);
  return found->second;
}

std::vector<float> Weights::floats(const std::string& name, std::size_t count) const {
  const StoredTensor& stored = tensor(name);
  if (stored.bytes.size() != count * (stored.type == "F16" ? 2 : 4)) wrong_shape(name);
  std::vector<float> values(count);
  read_floats(stored, 0, values);
  return values;
}

void read_floats(const StoredTensor& tensor, std::size_t first, std::span<float> out) {
  std::uint32_t not_finite = 0;
  if (tensor.type == "F16") {
    const std::uint8_t* bytes = slice(tensor.bytes, 2 * first, 2 * out.size()).data();
    // Free of branches and of subnormal floats, so that it vectorises and stays fast.
    for (std::size_t i = 0; i < out.size(); ++i) {
      std::uint16_t half = 0;
      std::memcpy(&half, bytes + 2 * i, 2);
      const std::uint32_t magnitude = half & 0x7FFFU;
      const std::uint32_t subnormal = magnitude < 0x400 ? ~0U : 0;
      const float value = std::bit_cast<float>((magnitude << 13) + (112U << 23) + (subnormal & 1U << 23)) -
                          std::bit_cast<float>(subnormal & 113U << 23);
      out[i] = std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) | (half & 0x8000U) << 16);
      not_finite |= magnitude >= 0x7C00 ? 1 : 0;
    }
  } else {
    std::memcpy(out.data(), slice(tensor.bytes, 4 * first, out.size_bytes()).data(), out.size_bytes());
    for (const float value : out)
      not_finite |= (std::bit_cast<std::uint32_t>(value) >> 23 & 0xFF) == 0xFF ? 1 : 0;
  }
  if (not_finite != 0) damaged("the weights hold a value that is not finite");
}

void wrong_shape(const std::string& name) {
  damaged("the tensor " + name + " does not have the shape that the method needs");
}

}  // namespace evenlight
