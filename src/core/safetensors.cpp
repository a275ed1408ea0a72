#include "core/safetensors.h"

#include <array>
#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/bytes.h"

namespace evenlight {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::size_t kPrefix = sizeof(std::uint64_t);  // holds the length of the header
constexpr const char* kMetadata = "__metadata__";

StoredTensor parse_tensor(const std::string& name, const nlohmann::json& entry,
                          std::span<const std::uint8_t> data) {
  StoredTensor tensor{entry.at("dtype"), entry.at("shape"), {}};
  if (tensor.type != "F16" && tensor.type != "F32") {
    unsupported("tensor " + name + " is " + tensor.type + ", not F16 or F32");
  }
  const std::array<std::uint64_t, 2> range = entry.at("data_offsets");
  if (range[0] > range[1] || range[1] > data.size()) damaged("the weights are truncated in tensor " + name);
  double size = tensor.type == "F16" ? 2 : 4;  // cannot overflow, unlike an integer
  for (const std::int64_t side : tensor.shape) size *= side > 0 ? static_cast<double>(side) : 0;
  if (size == 0 || size != static_cast<double>(range[1] - range[0])) {
    damaged("the shape of tensor " + name + " does not match its size");
  }
  tensor.bytes = data.subspan(range[0], range[1] - range[0]);
  return tensor;
}

}  // namespace

Safetensors parse_safetensors(std::span<const std::uint8_t> file) {
  if (file.size() <= kPrefix || file[kPrefix] != '{') damaged("not a safetensors file");
  std::uint64_t length = 0;
  std::memcpy(&length, file.data(), kPrefix);
  if (length > file.size() - kPrefix) damaged("the weights are truncated in their header");
  const auto header = file.subspan(kPrefix, length);
  Safetensors contents;
  try {
    const auto entries = nlohmann::json::parse(header.begin(), header.end());
    for (const auto& [name, entry] : entries.items()) {
      if (name == kMetadata) {
        entry.get_to(contents.metadata);
      } else {
        contents.tensors[name] = parse_tensor(name, entry, file.subspan(kPrefix + length));
      }
    }
  } catch (const nlohmann::json::exception&) {
    damaged("the header of the weights is damaged");
  }
  return contents;
}

std::vector<std::uint8_t> serialise_safetensors(const Safetensors& contents) {
  nlohmann::json entries{{kMetadata, contents.metadata}};
  std::size_t offset = 0;
  for (const auto& [name, tensor] : contents.tensors) {
    const std::size_t end = offset + tensor.bytes.size();
    entries[name] = {{"dtype", tensor.type}, {"shape", tensor.shape}, {"data_offsets", {offset, end}}};
    offset = end;
  }
  std::string header = entries.dump();
  header.resize((header.size() + kPrefix - 1) / kPrefix * kPrefix, ' ');
  const auto prefix = std::bit_cast<std::array<std::uint8_t, kPrefix>>(std::uint64_t{header.size()});
  header.insert(header.begin(), prefix.begin(), prefix.end());
  std::vector<std::uint8_t> file(header.begin(), header.end());
  for (const auto& [name, tensor] : contents.tensors) {
    file.insert(file.end(), tensor.bytes.begin(), tensor.bytes.end());
  }
  return file;
}

}  // namespace evenlight
