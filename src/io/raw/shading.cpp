#include "io/raw/shading.h"

#include <bit>
#include <cmath>
#include <optional>

#include "core/parallel.h"
#include "image/grid.h"

namespace evenlight {
namespace {

struct GainMap {
  Grid<float> gains;
  std::array<double, 2> spacing, origin;  // down and across, as shares of the picture

  [[nodiscard]] Between between(int axis, double place) const {
    const int points = axis == 0 ? gains.height : gains.width;
    return {((place - origin[axis]) / spacing[axis] + 0.5) / points, points};
  }
};

GainMap parse_map(ByteSpan opcode, std::uint64_t plane) {
  constexpr int kHeader = 76;
  const std::uint64_t height = read_number(opcode, 32, 4);
  const std::uint64_t width = read_number(opcode, 36, 4);
  const std::uint64_t planes = read_number(opcode, 72, 4);
  const auto real = [&](int at) { return std::bit_cast<double>(read_number(opcode, at, 8)); };
  GainMap map{{}, {height == 1 ? 1 : real(40), width == 1 ? 1 : real(48)}, {real(56), real(64)}};
  const double size =
      4. * static_cast<double>(height) * static_cast<double>(width) * static_cast<double>(planes);
  bool sound = size > 0 && size <= static_cast<double>(opcode.size() - kHeader);
  for (int axis = 0; axis < 2; ++axis)
    sound &= map.spacing[axis] > 1e-9 && map.spacing[axis] < 1e9 && std::abs(map.origin[axis]) < 1e9;
  if (!sound) damaged("the DNG's lens shading map is damaged");
  map.gains = Grid<float>(static_cast<int>(width), static_cast<int>(height));
  for (std::size_t i = 0; i < map.gains.values.size(); ++i) {
    const auto gain = std::bit_cast<float>(static_cast<std::uint32_t>(
        read_number(opcode, kHeader + 4 * (i * planes + std::min(plane, planes - 1)), 4)));
    map.gains.values[i] = gain > 0 && gain < 100 ? gain : 1;
  }
  return map;
}

void apply_map(const GainMap& map, int channel, const Image& image) {
  std::vector<Between> across;
  across.reserve(image.width);
  for (int x = 0; x < image.width; ++x) across.push_back(map.between(1, (x + 0.5) / image.width));
  parallel_for(image.height, [&](int y) {
    const Between down = map.between(0, (y + 0.5) / image.height);
    std::vector<float> line(map.gains.width);
    for (int i = 0; i < map.gains.width; ++i)
      line[i] = std::lerp(map.gains(i, down.first), map.gains(i, down.second), down.share);
    float* value = image.row<float>(y) + channel;
    for (const Between& at : across) {
      *value *= line[at.first] + (line[at.second] - line[at.first]) * at.share;
      value += 3;
    }
  });
}

}  // namespace

void undo_shading(ByteSpan opcodes, const std::function<int(int, int)>& colour_at, const Image& image) {
  constexpr int kGainMap = 9;
  constexpr int kHeader = 16;
  std::array<std::optional<GainMap>, 3> maps;
  for (std::size_t at = 4; at + kHeader <= opcodes.size();) {
    const ByteSpan opcode = slice(opcodes, at + kHeader, read_number(opcodes, at + 12, 4));
    const bool is_map = read_number(opcodes, at, 4) == kGainMap;
    at += kHeader + opcode.size();
    if (!is_map) continue;
    const auto word = [&](int i) { return read_number(opcode, 4 * i, 4); };
    const bool one_colour = colour_at && word(6) > 1;  // it steps over the mosaic's other colours
    for (int c = 0; c < 3; ++c) {
      const std::uint64_t plane = colour_at ? 0 : c - word(4);
      if (one_colour ? colour_at(static_cast<int>(word(0) % 48), static_cast<int>(word(1) % 48)) == c
                     : plane < word(5)) {
        maps[c] = parse_map(opcode, plane);
      }
    }
  }
  for (int c = 0; c < 3; ++c) {
    if (const auto& map = maps[c]) apply_map(*map, c, image);
  }
}

}  // namespace evenlight
