#include "io/raw/libraw_exif.h"

#include <algorithm>
#include <array>
#include <ctime>

#include "io/metadata/exif.h"

namespace evenlight {

Bytes exif_from(const libraw_data_t& data) {
  constexpr Endian kOrder = Endian::kLittle;
  const auto text = [](std::uint16_t tag, const char* value) {
    return bytes_field(tag, FieldType::kText, bytes_of(value));
  };
  std::vector<IfdField> fields;
  const auto add_ratio = [&](std::uint16_t tag, double value) {
    if (!(value > 1e-6 && value < 4000)) return;
    fields.push_back({tag, FieldType::kRational, 1, {}});
    for (const double part : {value * 1e6 + 0.5, 1e6})
      append_number(fields.back().value, 4, static_cast<std::uint32_t>(part), kOrder);
  };
  add_ratio(33434, data.other.shutter);
  add_ratio(33437, data.other.aperture);
  add_ratio(37386, data.other.focal_len);
  if (data.other.iso_speed >= 1) {
    fields.push_back(number_field(34855, FieldType::kShort,
                                  static_cast<int>(std::min(data.other.iso_speed, 65535.F)), kOrder));
  }
  std::tm parts{};
  std::array<char, 20> time{};
  if (data.other.timestamp > 0 && localtime_r(&data.other.timestamp, &parts) != nullptr &&
      std::strftime(time.data(), time.size(), "%Y:%m:%d %H:%M:%S", &parts) > 0) {
    fields.push_back(text(36867, time.data()));
  }
  Bytes block = tiff_header(kOrder);
  std::vector<IfdField> first{text(271, data.idata.make), text(272, data.idata.model)};
  if (!fields.empty())
    first.push_back(
        number_field(kExifIfdTag, FieldType::kLong, append_ifd(block, 0, fields, kOrder), kOrder));
  const std::uint64_t offset = append_ifd(block, 0, first, kOrder);
  write_number(block, kFirstIfdAt, 4, offset, kOrder);
  return block;
}

}  // namespace evenlight
