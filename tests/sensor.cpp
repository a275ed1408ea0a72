#include "sensor.h"

#include <bit>

#include "io/metadata/ifd.h"

namespace evenlight {
namespace {

constexpr Endian kOrder = Endian::kLittle;
constexpr Mat3 kSrgbToCamera{{{0.30, 0.15, 0.03}, {0.10, 0.75, 0.15}, {0.02, 0.18, 0.50}}};
constexpr int kBlack = 512;
constexpr int kWhite = 16383;
constexpr std::string_view kBayer = "0112";
constexpr std::string_view kXTrans = "110112112110201021112110110112021201";

IfdField ratios(std::uint16_t tag, FieldType type, const std::vector<Vec3>& rows) {
  IfdField field{tag, type, 3 * rows.size(), {}};
  for (const Vec3& row : rows) {
    for (const double value : row) {
      for (const double part : {value * 1e6, 1e6}) append_number(field.value, 4, std::llround(part), kOrder);
    }
  }
  return field;
}

IfdField shorts(std::uint16_t tag, const std::vector<int>& values) {
  IfdField field{tag, FieldType::kShort, values.size(), {}};
  for (const int value : values) append_number(field.value, 2, value, kOrder);
  return field;
}

}  // namespace

Bytes shading_opcodes(int width, int height) {
  Bytes opcodes;
  for (const int word : {1, 9, 0x01030000, 0, 76 + 8, 0, 0, height, width, 0, 1, 2, 2, 1, 2})
    append_number(opcodes, 4, word);
  for (const double real : {1., 1., 0., 0.}) append_number(opcodes, 8, std::bit_cast<std::uint64_t>(real));
  append_number(opcodes, 4, 1);
  for (const float gain : {1.F, 2.F}) append_number(opcodes, 4, std::bit_cast<std::uint32_t>(gain));
  return opcodes;
}

Bytes dng_of(const std::function<Vec3(double, double)>& scene, const Sensor& sensor, int width, int height) {
  const bool linear = sensor.pattern == Sensor::Pattern::kLinear;
  const int period = sensor.pattern == Sensor::Pattern::kXTrans ? 6 : 2;
  Bytes pattern;
  for (const char colour : period == 6 ? kXTrans : kBayer) pattern.push_back(colour - '0');
  Vec3 neutral = kSrgbToCamera * sensor.as_shot.value_or(kOnes);
  neutral = neutral / neutral[1];

  Bytes pixels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Vec3 seen = kSrgbToCamera * scene((x + 0.5) / width, (y + 0.5) / height);
      if (sensor.balances_itself) seen = seen / neutral;
      if (sensor.shaded) seen[0] /= 1 + (x + 0.5) / width;
      for (int c = 0; c < 3; ++c) {
        if (linear || c == pattern[y % period * period + x % period])
          append_number(pixels, 2, kBlack + std::lround(std::clamp(seen[c], 0., 1.) * (kWhite - kBlack)),
                        kOrder);
      }
    }
  }

  const int samples = linear ? 3 : 1;
  const Mat3 matrix = kSrgbToCamera * inverse(kSrgbToXyz);
  const auto text = [](std::uint16_t tag, std::string_view value) {
    return bytes_field(tag, FieldType::kText, bytes_of(value));
  };
  const auto number = [](std::uint16_t tag, std::size_t value) {
    return number_field(tag, FieldType::kLong, value, kOrder);
  };
  std::vector<IfdField> fields{number(254, 0),
                               number(256, width),
                               number(257, height),
                               shorts(258, std::vector(samples, 16)),
                               shorts(259, {1}),
                               shorts(262, {linear ? 34892 : 32803}),
                               text(271, "Test"),
                               text(272, "Sensor"),
                               number(273, 8),
                               shorts(274, {sensor.orientation}),
                               shorts(277, {samples}),
                               number(278, height),
                               number(279, pixels.size()),
                               bytes_field(50706, FieldType::kByte, Bytes{1, 4, 0, 0}),
                               text(50708, "Test Sensor"),
                               shorts(50714, std::vector(samples, kBlack)),
                               shorts(50717, std::vector(samples, kWhite)),
                               ratios(50721, FieldType::kSignedRational, {matrix.begin(), matrix.end()}),
                               shorts(50778, {21})};
  if (!linear)
    fields.insert(fields.end(),
                  {shorts(33421, {period, period}), bytes_field(33422, FieldType::kByte, pattern)});
  if (sensor.as_shot)
    fields.push_back(ratios(50728, FieldType::kRational, {sensor.balances_itself ? kOnes : neutral}));
  if (sensor.shaded)
    fields.push_back(bytes_field(51009, FieldType::kUndefined, shading_opcodes(width, height)));

  Bytes file = tiff_header(kOrder);
  append(file, pixels);
  const std::uint64_t first = append_ifd(file, 0, fields, kOrder);
  write_number(file, kFirstIfdAt, 4, first, kOrder);
  return file;
}

}  // namespace evenlight
