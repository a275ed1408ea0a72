#include "io/metadata/photoshop.h"

#include <algorithm>

namespace evenlight {

std::vector<Resource> resources_of(ByteSpan block) {
  std::vector<Resource> resources;
  while (block.size() >= 12) {
    const std::size_t header = 6 + (block[6] + 2) / 2 * 2 + 4;  // signature and id, padded name, size
    if (header > block.size()) break;
    const std::size_t size = read_number(block, header - 4, 4);
    if (size > block.size() - header) break;
    const std::size_t whole = std::min(block.size(), header + size + size % 2);
    resources.push_back(
        {static_cast<int>(read_number(block, 4, 2)), block.subspan(header, size), block.first(whole)});
    block = block.subspan(whole);
  }
  return resources;
}

ByteSpan iptc_of(ByteSpan block) {
  for (const Resource& resource : resources_of(block)) {
    if (resource.id == kIptcResource) return resource.data;
  }
  return {};
}

void add_iptc(Bytes& block, ByteSpan iptc) {
  if (iptc.empty() || !iptc_of(block).empty()) return;
  Bytes result = copy_of(bytes_of("8BIM"));
  append_number(result, 2, kIptcResource);
  append_number(result, 2, 0);
  append_number(result, 4, iptc.size());
  append(result, iptc);
  result.resize(result.size() + iptc.size() % 2);
  append(result, block);
  block = std::move(result);
}

}  // namespace evenlight
