#include "io/dng/negative.h"

#include "core/parallel.h"
#include "image/colour_space.h"
#include "io/develop/raw_page.h"
#include "light/cells.h"
#include "light/summary.h"

namespace evenlight {
namespace {

// Recovered highlights lie above 1.
double headroom_of(const Image& image) {
  constexpr double kMostHeadroom = 64;  // more would cost the shadows too many of their 16 bits
  if (image.sample != Sample::kF32) return 1;
  std::vector<float> peaks(image.height, 1);
  parallel_for(image.height, [&](int y) {
    for (const float value : std::span(image.row<float>(y), image.row<float>(y + 1)))
      peaks[y] = std::max(peaks[y], value);
  });
  return std::min<double>(std::ranges::max(peaks), kMostHeadroom);
}

Vec3 on_sensor(const Vec3& light, const Mat3& from_wide) {
  Vec3 channels = from_wide * light;
  for (double& value : channels) value = std::max(value, 0.01 * std::ranges::max(channels));
  return channels;
}

// The kernel takes these gains for those of Rec. 2020, so that no channel gets a part of another.
Light light_on_sensor(const Light& light, const Mat3& from_wide) {
  Cells cells(light.width(), light.height(), light.cells());
  for (Light::Cell& cell : cells.values)
    cell = fit_cell([&](double t) { return gains_at(cell_of(on_sensor(colour_of(cell, t), from_wide)), 0); });
  return light_from(std::move(cells));
}

}  // namespace

Negative mosaic_negative(const Page& page, Endian endian) {
  constexpr double kHeadroom = 1.5;  // for the places whose gains are above the overall light's
  constexpr int kBlack = 256;        // keeps the noise below it, without which shadows would gain a cast
  const RawPicture& raw = page.raw->unwarped ? *page.raw->unwarped : *page.raw;
  const Mosaic& mosaic = raw.mosaic.value();  // NOLINT(bugprone-unchecked-optional-access)
  const Light light = light_of(page);
  const Mat3 from_wide = inverse(profile_of(page.image).to_wide());
  const Scene own(page.image);
  // The codes stay the sensor's under the overall light, so that an editor's own profile of the camera fits.
  Vec3 overall = on_sensor(overall_light(local_lights(light, own, own.thumbnail())), from_wide);
  overall = overall / std::ranges::max(overall * mosaic.white);
  const Vec3 neutral = overall * mosaic.white;

  ImageView channels = page.image;
  channels.space = ColourSpace::linear_rec2020();
  const Scene scene = Scene(channels).standing_for(page.raw->crop);
  const Light gains = light_on_sensor(light, from_wide);
  const TileWork work = correction(gains, scene);
  // Half a step of the sensor's keeps rounding out of sight, and costs one bit.
  const double white = std::min(std::round(2 * kHeadroom * mosaic.range), 65535. - kBlack);
  const auto top = static_cast<float>(kHeadroom * raw.shape.clip);

  Negative negative{Image(raw.shape.width, raw.shape.height, 1, Sample::kU16), mosaic.from_xyz, neutral,
                    std::log2(top / luminance(overall))};  // the kernel gives a grey that luminance
  if (!light.tone().empty())
    negative.stops += light.tone()[Light::kToneSize / 4];  // as much as middle tones gain
  raw.for_each_span({0, 0, raw.shape.width, raw.shape.height}, [&](const Rect& tile) {
    return [&, correct = work(tile)](Span& span) {
      correct(span);
      std::uint16_t* out = negative.codes.row<std::uint16_t>(span.y) + span.x;
      for (int first = 0; first < mosaic.pattern.width; ++first) {
        const int c = mosaic.channel_at(span.x + first, span.y);
        const auto scale = static_cast<float>(white * neutral[c] / top);
        for (int x = first; x < span.count; x += mosaic.pattern.width)
          out[x] = static_cast<std::uint16_t>(
              std::max(std::min(span.rgb[c][x], top) * scale + (kBlack + 0.5F), 0.F));
      }
    };
  });

  const auto numbers = [&](tag::Tag tag, FieldType type, const std::vector<double>& values) {
    return numbers_field(tag, type, values, endian);
  };
  const Rect& crop = page.raw->crop;
  negative.fields = {numbers(tag::kPhotometricInterpretation, FieldType::kShort, {tag::kColourFilterArray}),
                     numbers(tag::kCfaRepeatPatternDim, FieldType::kShort,
                             {1. * mosaic.pattern.height, 1. * mosaic.pattern.width}),
                     bytes_field(tag::kCfaPattern, FieldType::kByte, mosaic.pattern.values),
                     numbers(tag::kBlackLevel, FieldType::kShort, {kBlack}),
                     numbers(tag::kWhiteLevel, FieldType::kLong, {kBlack + white}),
                     numbers(tag::kDefaultCropOrigin, FieldType::kLong, {1. * crop.x, 1. * crop.y}),
                     numbers(tag::kDefaultCropSize, FieldType::kLong, {1. * crop.width, 1. * crop.height})};
  if (page.raw->unwarped)
    negative.fields.push_back(bytes_field(tag::kOpcodeList3, FieldType::kUndefined, page.raw->opcodes_left));
  return negative;
}

Negative linear_negative(const Image& image, Endian endian) {
  const Mat3& to_wide = profile_of(image).to_wide();
  const double headroom = headroom_of(image);
  Negative negative{
      Image(image.width, image.height, 3, Sample::kU16),
      inverse(kWideToXyz * to_wide),
      kOnes,
      std::log2(headroom),
      {number_field(tag::kPhotometricInterpretation, FieldType::kShort, tag::kLinearRaw, endian),
       numbers_field(tag::kWhiteLevel, FieldType::kLong, {65535, 65535, 65535}, endian)}};
  negative.codes.space = ColourSpace::linear(to_wide);
  for_each_span(image, {0, 0, image.width, image.height}, [&](const Rect& /*tile*/) {
    return [&](Span& span) {
      multiply(span, static_cast<float>(1 / headroom));
      encode(span, negative.codes, negative.codes.row<std::uint16_t>(span.y) + 3 * span.x);
    };
  });
  return negative;
}

}  // namespace evenlight
