#include "io/metadata/exif.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <string>

namespace evenlight {
namespace {

constexpr std::uint16_t kGpsIfdTag = 34853;
constexpr std::uint16_t kInteropIfdTag = 40965;
constexpr std::uint16_t kMakerNoteTag = 37500;
constexpr std::uint16_t kColourSpaceTag = 40961;

// Entries may overlap, so a small file could otherwise ask for a huge copy.
constexpr std::size_t kLargestDirectory = 8 << 20;

template <typename Test>
std::vector<IfdField> fields_of(const Ifd& ifd, const Test& wanted) {
  std::vector<IfdField> fields;
  std::size_t size = 0;
  for (const IfdEntry& entry : ifd.entries) {
    if (!wanted(entry.tag) || entry.value.size() > kLargestDirectory - size) continue;
    size += entry.value.size();
    fields.push_back(field_of(entry));
  }
  return fields;
}

struct Directories {
  Endian endian;
  Ifd first, exif, interop, gps;
};

Bytes rebuilt(const Directories& from, bool with_maker_note) {
  const Endian endian = from.endian;
  Bytes block = tiff_header(endian);

  const auto plain = [](std::uint16_t tag) { return tag != kMakerNoteTag && tag != kInteropIfdTag; };
  std::vector<IfdField> exif_fields = fields_of(from.exif, plain);
  const IfdEntry* note = from.exif.find(kMakerNoteTag);
  if (with_maker_note && note != nullptr && note->value.size() > 4 &&
      note->value.size() < kLargestDirectory) {
    constexpr std::uint64_t kNear =
        16 << 10;  // so little padding is worth it to keep the note's own offsets true
    if (note->at > block.size() && note->at < kNear) block.resize(note->at);
    exif_fields.push_back({note->tag, note->type, note->count, {}});
    append_number(exif_fields.back().value, 4, block.size(), endian);
    append(block, note->value);
  }

  const auto link = [&](std::vector<IfdField>& parent, std::uint16_t tag,
                        const std::vector<IfdField>& child) {
    std::erase_if(parent, [&](const IfdField& field) { return field.tag == tag; });
    if (!child.empty())
      parent.push_back(number_field(tag, FieldType::kLong, append_ifd(block, 0, child, endian), endian));
  };
  std::vector<IfdField> fields = descriptive_fields(from.first);
  link(exif_fields, kInteropIfdTag, fields_of(from.interop, plain));
  link(fields, kExifIfdTag, exif_fields);
  link(fields, kGpsIfdTag, fields_of(from.gps, plain));
  if (fields.empty()) return {};
  const std::uint64_t offset = append_ifd(block, 0, fields, endian);
  write_number(block, kFirstIfdAt, 4, offset, endian);
  return block;
}

}  // namespace

Bytes exif_block(ByteSpan stored) {
  return copy_of(stored.subspan(text_of(stored).starts_with(kExifPrefix) ? kExifPrefix.size() : 0));
}

std::optional<int> orientation_of(ByteSpan exif) {
  const IfdReader reader(exif);
  const std::uint64_t value = reader.number(reader.first(), kOrientationTag).value_or(0);
  return value >= 1 && value <= 8 ? std::optional(static_cast<int>(value)) : std::nullopt;
}

void set_orientation(Bytes& exif, Bytes& xmp, int orientation) {
  if (orientation_of(exif).value_or(1) == orientation) return;
  const IfdReader reader(exif);
  const Endian endian = reader.endian();
  std::vector<IfdField> fields =
      fields_of(reader.first(), [](std::uint16_t tag) { return tag != kOrientationTag; });
  if (reader.first().entries.empty()) exif = tiff_header(endian);
  fields.push_back(number_field(kOrientationTag, FieldType::kShort, orientation, endian));
  const std::uint64_t offset = append_ifd(exif, 0, fields, endian);
  write_number(exif, kFirstIfdAt, 4, offset, endian);

  constexpr std::string_view kName = "tiff:Orientation";
  const std::size_t name = text_of(xmp).find(kName);
  const std::size_t digit = text_of(xmp).find_first_of("12345678", name);
  if (digit != std::string_view::npos && digit <= name + kName.size() + 2) xmp[digit] = '0' + orientation;
}

std::optional<std::int64_t> time_of(ByteSpan exif) {
  const IfdReader reader(exif);
  const Ifd ifd = reader.child(reader.first(), kExifIfdTag);
  const IfdEntry* taken = ifd.find(36867);
  std::tm time{};
  if (taken == nullptr ||
      strptime(std::string(text_of(taken->value)).c_str(), "%Y:%m:%d %H:%M:%S", &time) == nullptr)
    return std::nullopt;
  return timegm(&time);
}

bool says_adobe_rgb(ByteSpan exif) {
  const IfdReader reader(exif);
  const Ifd ifd = reader.child(reader.first(), kExifIfdTag);
  const Ifd interop = reader.child(ifd, kInteropIfdTag);
  const IfdEntry* index = interop.find(1);
  const std::uint64_t space = reader.number(ifd, kColourSpaceTag).value_or(0);
  return space == 2 || (space == 0xFFFF && index != nullptr && text_of(index->value).starts_with("R03"));
}

std::vector<IfdField> descriptive_fields(const Ifd& first) {
  // Names, camera, dates and resolution; ratings and Windows' texts; copyright; GeoTIFF.
  constexpr std::array<std::uint16_t, 29> kTags{
      269,   270,   271,   272,   kOrientationTag, 282,   283,   285,         296,       305,
      306,   315,   316,   18246, 18249,           40091, 40092, 40093,       40094,     40095,
      33432, 33550, 33922, 34264, 34735,           34736, 34737, kExifIfdTag, kGpsIfdTag};
  return fields_of(first, [&](std::uint16_t tag) { return std::count(kTags.begin(), kTags.end(), tag) > 0; });
}

Bytes extract_exif(ByteSpan structure, std::size_t limit) {
  const IfdReader reader(structure);
  const Ifd first = reader.first();
  const Ifd exif = reader.child(first, kExifIfdTag);
  const Directories from{reader.endian(), first, exif, reader.child(exif, kInteropIfdTag),
                         reader.child(first, kGpsIfdTag)};
  Bytes block = rebuilt(from, true);
  return block.size() <= limit ? block : rebuilt(from, false);
}

Bytes join_exif(ByteSpan first, ByteSpan exif, ByteSpan gps) {
  return rebuilt({IfdReader(first).endian(),
                  IfdReader(first).first(),
                  IfdReader(exif).first(),
                  {},
                  IfdReader(gps).first()},
                 false);
}

}  // namespace evenlight
