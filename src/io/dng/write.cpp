#include <algorithm>

#include "colour/profile.h"
#include "core/parallel.h"
#include "develop/develop.h"
#include "io/dng/dng.h"
#include "io/metadata/exif.h"
#include "io/tiff/tiff.h"

namespace evenlight {
namespace {

constexpr double kMostHeadroom = 8;  // more would cost the shadows too many of their 16 bits

// Recovered highlights lie above 1.
double headroom_of(const Image& image) {
  if (image.sample != Sample::kF32) return 1;
  std::vector<float> peaks(image.height, 1);
  parallel_for(image.height, [&](int y) {
    for (const float value : std::span(image.row<float>(y), image.row<float>(y + 1)))
      peaks[y] = std::max(peaks[y], value);
  });
  return std::min<double>(std::ranges::max(peaks), kMostHeadroom);
}

std::vector<IfdField> dng_fields(const Mat3& to_wide, double headroom, Endian endian) {
  const auto ratios = [&](std::uint16_t tag, FieldType type, const std::vector<double>& values) {
    IfdField field{tag, type, values.size(), {}};
    for (const double value : values) {
      for (const double part : {value * 1e6, 1e6}) append_number(field.value, 4, std::llround(part), endian);
    }
    return field;
  };
  std::vector<double> from_xyz;
  for (const Vec3& row : inverse(kWideToXyz * to_wide))
    from_xyz.insert(from_xyz.end(), row.begin(), row.end());
  return {
      number_field(254, FieldType::kLong, 0, endian),               // NewSubfileType: the main picture
      number_field(262, FieldType::kShort, 34892, endian),          // PhotometricInterpretation: LinearRaw
      bytes_field(50706, FieldType::kByte, Bytes{1, 4, 0, 0}),      // DNGVersion
      bytes_field(50707, FieldType::kByte, Bytes{1, 1, 0, 0}),      // DNGBackwardVersion
      bytes_field(50708, FieldType::kText, bytes_of("evenlight")),  // UniqueCameraModel
      ratios(50721, FieldType::kSignedRational, from_xyz),          // ColorMatrix1
      ratios(50728, FieldType::kRational, {1, 1, 1}),               // AsShotNeutral
      ratios(50730, FieldType::kSignedRational, {std::log2(headroom)}),  // BaselineExposure
      number_field(50778, FieldType::kShort, 21, endian),                // CalibrationIlluminant1: D65
  };
}

}  // namespace

void write_dng(const Document& document, const SaveOptions& /*options*/, OutputFile& file) {
  const Image& image = document.pages.front().image;
  const Mat3& to_wide = image.space.profile().to_wide();
  const double headroom = headroom_of(image);
  Image linear(image.width, image.height, 3, Sample::kU16);
  linear.space = ColourSpace::linear(to_wide * diagonal(kOnes * headroom));
  linear.orientation = image.orientation;
  convert_colours(image, linear, false);

  const auto details = std::make_shared<TiffDetails>();
  details->compression = 1;              // DNG allows Deflate only for floats
  const std::string padding(512, '\0');  // dcraw reads so far past the start of a description
  Document dng{.pages = {{.image = linear}},
               .metadata = document.metadata,
               .details = details,
               .stamp = padding + document.stamp};
  // Raw editors would take levels and a white balance from the maker note.
  dng.metadata.exif = extract_exif(dng.metadata.exif, 0);
  write_tiff_with(dng, dng_fields(to_wide, headroom, IfdReader(dng.metadata.exif).endian()), file);
}

}  // namespace evenlight
