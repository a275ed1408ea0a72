// What raw files' containers say, apart from the sensor data.
#include "io/metadata/exif.h"
#include "io/raw/raw.h"
#include "io/tiff/tiff.h"

namespace evenlight {

bool holds_raw(const InputFile& tiff) {
  constexpr std::uint16_t kDngVersionTag = 50706;
  constexpr std::uint16_t kPhotometricTag = 262;
  constexpr std::uint16_t kSubIfdsTag = 330;
  const IfdReader reader(tiff.bytes());
  const Ifd first = reader.first();
  const auto is_mosaic = [&](const Ifd& ifd) { return reader.number(ifd, kPhotometricTag) == 32803; };
  bool found = first.find(kDngVersionTag) != nullptr || is_mosaic(first) ||
               (tiff.bytes().size() > 16 && text_of(tiff.bytes()).substr(8, 3) == "CR\2");
  const IfdEntry* children = first.find(kSubIfdsTag);
  for (std::size_t at = 0; children != nullptr && at + 4 <= std::min<std::size_t>(children->value.size(), 32);
       at += 4) {
    found |= is_mosaic(reader.at(read_number(children->value, at, 4, reader.endian())));
  }
  return found;
}

Metadata metadata_of_raw(const InputFile& file) {
  const ByteSpan bytes = file.bytes();
  const std::string_view head = text_of(bytes).substr(0, 1 << 17);
  const auto after = [&](std::string_view mark) {
    const std::size_t at = head.find(mark);
    return at == std::string_view::npos ? ByteSpan() : bytes.subspan(at + mark.size());
  };
  if (head.starts_with("FUJIFILM"))
    return {.exif = extract_exif(after(kExifPrefix), 0)};  // that of its preview
  if (head.find("ftypcrx") == 4) return {.exif = join_exif(after("CMT1"), after("CMT2"), after("CMT4"))};
  Metadata metadata = metadata_of_tiff(bytes);
  metadata.exif = extract_exif(metadata.exif, 0);
  return metadata;
}

}  // namespace evenlight
