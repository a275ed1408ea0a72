#include "io/gain_map.h"

#include <cmath>

#include "io/metadata/exif.h"
#include "io/metadata/xmp.h"

namespace evenlight {
namespace {

using Channel = GainMap::Channel;

struct Figure {
  const char* name;  // in XMP
  double Channel::* member;
};

// In the order of ISO 21496-1.
constexpr std::array<Figure, 5> kFigures{{{"GainMapMin", &Channel::least},
                                          {"GainMapMax", &Channel::most},
                                          {"Gamma", &Channel::gamma},
                                          {"OffsetSDR", &Channel::base_offset},
                                          {"OffsetHDR", &Channel::alternate_offset}}};

// The block starts with the version that a reader needs, the writer's version, and these flags.
constexpr int kFlagsAt = 4;
constexpr int kThreeChannels = 0x80;
constexpr int kInBaseColours = 0x40;
constexpr double kDenominator = 1e6;

std::optional<GainMap> if_usable(const GainMap& map) {
  return is_usable(map) ? std::optional(map) : std::nullopt;
}

int distinct_channels(const GainMap& map) {
  return map.channels[0] == map.channels[1] && map.channels[0] == map.channels[2] ? 1 : 3;
}

// By Apple's note "Applying Apple HDR effect to your photos".
std::optional<double> stops_from_maker_note(ByteSpan exif) {
  constexpr tag::Tag kHeadroom = 33;
  constexpr tag::Tag kGain = 48;
  constexpr std::size_t kDirectoryAt = 14;
  Bytes note = copy_of(maker_note_of(exif));
  if (note.size() < kDirectoryAt || !text_of(note).starts_with("Apple iOS")) return std::nullopt;
  std::ranges::copy(tiff_header(Endian::kBig),
                    note.begin());  // its offsets count from its start, as a TIFF's do
  const IfdReader reader(note);
  const std::vector<double> headroom = reader.numbers(reader.at(kDirectoryAt), kHeadroom);
  const std::vector<double> gains = reader.numbers(reader.at(kDirectoryAt), kGain);
  if (headroom.empty()) return std::nullopt;
  const double gain = gains.empty() ? 0 : gains[0];
  if (headroom[0] < 1) return gain <= 0.01 ? 1.8 - 20 * gain : 1.601 - 0.101 * gain;
  return gain <= 0.01 ? 3 - 70 * gain : 2.303 - 0.303 * gain;
}

}  // namespace

bool is_usable(const GainMap& map) {
  constexpr double kLargest = 100;
  bool usable = map.base_headroom >= 0 && map.alternate_headroom > map.base_headroom &&
                map.alternate_headroom < kLargest;
  for (const Channel& channel : map.channels) {
    usable &= channel.least <= channel.most && channel.gamma > 0;
    for (const Figure& figure : kFigures) usable &= std::abs(channel.*figure.member) < kLargest;
  }
  return usable;
}

std::optional<GainMap> gain_map_from_iso(ByteSpan block) {
  if (block.size() <= kFlagsAt || read_number(block, 0, 2) != 0) return std::nullopt;
  const std::size_t channels = (block[kFlagsAt] & kThreeChannels) != 0 ? 3 : 1;
  std::size_t at = kFlagsAt + 1;
  if (block.size() < at + 8 * (2 + channels * kFigures.size())) return std::nullopt;
  const auto next = [&](bool is_signed) {
    const auto top = static_cast<std::uint32_t>(read_number(block, at, 4));
    const auto bottom = static_cast<double>(read_number(block, at + 4, 4));
    at += 8;
    return (is_signed ? 1. * static_cast<std::int32_t>(top) : 1. * top) / bottom;
  };
  GainMap map;
  map.base_headroom = next(false);
  map.alternate_headroom = next(false);
  for (std::size_t c = 0; c < 3; ++c) {
    for (const auto& [name, member] : kFigures)
      map.channels[c].*member = c < channels ? next(member != &Channel::gamma) : map.channels[0].*member;
  }
  return if_usable(map);
}

Bytes iso_block_of(const GainMap& map) {
  Bytes block(kFlagsAt + 1);
  block[kFlagsAt] = kInBaseColours | (distinct_channels(map) > 1 ? kThreeChannels : 0);
  const auto add = [&](double value) {
    for (const double part : {value * kDenominator, kDenominator})
      append_number(block, 4, std::llround(part));
  };
  add(map.base_headroom);
  add(map.alternate_headroom);
  for (int c = 0; c < distinct_channels(map); ++c) {
    for (const Figure& figure : kFigures) add(map.channels[c].*figure.member);
  }
  return block;
}

std::optional<GainMap> gain_map_from_xmp(ByteSpan packet) {
  const Xmp xmp(packet);
  const auto read = [&](const char* name, std::size_t channel, double& value) {
    const std::optional<XmpValue> found = xmp.find(xmp_space::kGainMap, name);
    const std::vector<double> numbers = found ? found->numbers() : std::vector<double>();
    if (!numbers.empty()) value = numbers[std::min(channel, numbers.size() - 1)];
  };
  const std::optional<XmpValue> is_hdr = xmp.find(xmp_space::kGainMap, "BaseRenditionIsHDR");
  if (is_hdr && is_hdr->text() == "True") return std::nullopt;
  GainMap map;
  read("HDRCapacityMin", 0, map.base_headroom);
  read("HDRCapacityMax", 0, map.alternate_headroom);
  for (std::size_t c = 0; c < 3; ++c) {
    for (const auto& [name, member] : kFigures) read(name, c, map.channels[c].*member);
  }
  return if_usable(map);
}

Bytes xmp_packet_of(const GainMap& map) {
  // Android reads only attributes, so elements are for figures that differ between channels.
  std::string attributes = "xmlns:hdrgm='" + std::string(xmp_space::kGainMap) +
                           "' hdrgm:Version='1.0' hdrgm:BaseRenditionIsHDR='False' hdrgm:HDRCapacityMin='" +
                           xmp_number(map.base_headroom) + "' hdrgm:HDRCapacityMax='" +
                           xmp_number(map.alternate_headroom) + "'";
  std::string elements;
  for (const auto& [short_name, member] : kFigures) {
    const std::string name = std::string("hdrgm:") + short_name;
    const double first = map.channels[0].*member;
    if (first == map.channels[1].*member && first == map.channels[2].*member) {
      attributes += " " + name + "='" + xmp_number(first) + "'";
      continue;
    }
    elements += "<" + name + "><rdf:Seq>";
    for (const Channel& channel : map.channels)
      elements += "<rdf:li>" + xmp_number(channel.*member) + "</rdf:li>";
    elements += "</rdf:Seq></" + name + ">";
  }
  return Xmp(bytes_of(xmp_description(attributes + ">" + elements))).packet();
}

std::optional<GainMap> gain_map_from_apple(ByteSpan packet, ByteSpan photos_exif,
                                           std::function<Image()> decode) {
  const Xmp xmp(packet);
  const std::optional<XmpValue> stated = xmp.find(xmp_space::kAppleGainMap, "HDRGainMapHeadroom");
  const double stops = stated && !stated->numbers().empty() ? std::log2(stated->numbers()[0])
                                                            : stops_from_maker_note(photos_exif).value_or(0);
  GainMap map{.alternate_headroom = stops};
  map.channels.fill({.most = stops, .base_offset = 0, .alternate_offset = 0});
  // Apple's values are the share of the headroom, under the curve of Rec. 709. ISO's are its logarithm.
  map.decode = [stops, decode = std::move(decode)] {
    std::array<std::uint8_t, 256> codes{};
    for (int i = 0; i < 256; ++i) {
      const double code = i / 255.;
      const double share = code < 0.081 ? code / 4.5 : std::pow((code + 0.099) / 1.099, 1 / 0.45);
      codes[i] =
          static_cast<std::uint8_t>(std::lround(255 * std::log2(1 + (std::exp2(stops) - 1) * share) / stops));
    }
    const Image image = decode();
    for (std::uint8_t& value : std::span(image.row(0), image.row(image.height))) value = codes[value];
    return image;
  };
  return if_usable(map);
}

}  // namespace evenlight
