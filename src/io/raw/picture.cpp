// Bayer's mosaic is demosaiced by evenlight, and every other kind of data by LibRaw.
#include "core/parallel.h"
#include "core/system/system.h"
#include "io/develop/balance.h"
#include "io/raw/libraw.h"
#include "io/raw/opcodes.h"

namespace evenlight {
namespace {

class Demosaicer : public Unpacker {
 public:
  using Unpacker::Unpacker;

 private:
  void copy_bayer(unsigned short* black, unsigned short* largest) override {
    prefer_huge_pages(imgdata.image, sizeof(*imgdata.image) * imgdata.sizes.iwidth * imgdata.sizes.iheight);
    LibRaw::copy_bayer(black, largest);
  }
  void scale_colors_loop(float gains[4]) override {
    if (std::any_of(imgdata.color.cblack, imgdata.color.cblack + 6, std::identity()))
      return LibRaw::scale_colors_loop(gains);  // black is still to be taken off
    const std::array gain{gains[0], gains[1], gains[2], gains[3]};
    const std::size_t width = imgdata.sizes.iwidth;
    parallel_for(imgdata.sizes.iheight, [&](int y) {
      for (auto& pixel : std::span(imgdata.image + y * width, width)) {
        for (int c = 0; c < 4; ++c)
          pixel[c] = static_cast<unsigned short>(std::min(65535.F, static_cast<float>(pixel[c]) * gain[c]));
      }
    });
  }
  // Without a conversion it only fills a histogram.
  void convert_to_rgb_loop(float matrix[3][4]) override {
    if (imgdata.params.output_color != 0) LibRaw::convert_to_rgb_loop(matrix);
  }
};

// Two greens count as one.
std::optional<Grid<std::uint8_t>> pattern_of(LibRaw& raw) {
  const libraw_data_t& data = raw.imgdata;
  const bool is_xtrans = data.idata.filters == LIBRAW_XTRANS;
  constexpr unsigned kFewestBayerBits = 1000;  // smaller values name other patterns
  if (data.idata.colors != 3 || (!is_xtrans && data.idata.filters < kFewestBayerBits) ||
      raw.is_fuji_rotated() != 0 || data.sizes.pixel_aspect != 1)
    return std::nullopt;
  const auto channel = [&](int x, int y) { return raw.COLOR(y, x) == 3 ? 1 : raw.COLOR(y, x); };
  const int period = is_xtrans ? 6 : 2;
  Grid<std::uint8_t> pattern(period, period);
  for (int i = 0; i < period * period; ++i) pattern.values[i] = channel(i % period, i / period);
  for (int i = 0; i < 16 && !is_xtrans; ++i) {
    const bool greens_cross =
        channel(0, 0) == 1 ? channel(1, 1) == 1 && channel(1, 0) + channel(0, 1) == 2 && channel(1, 0) != 1
                           : channel(1, 0) == 1 && channel(0, 1) == 1 && channel(0, 0) + channel(1, 1) == 2;
    if (!greens_cross || channel(i % 2, i / 2) != pattern(i % 2, i / 2 % 2)) return std::nullopt;
  }
  return pattern;
}

// The pixel's place counts from the corner of the area that is seen.
float black_at(LibRaw& raw, int x, int y) {
  const libraw_colordata_t& colour = raw.imgdata.color;
  const unsigned rows = colour.cblack[4];
  const unsigned columns = colour.cblack[5];
  const unsigned in_pattern = rows * columns > 0 ? colour.cblack[6 + y % rows * columns + x % columns] : 0;
  return static_cast<float>(colour.black + colour.cblack[raw.COLOR(y, x) & 3] + in_pattern);
}

// The area that is seen, of values that LibRaw has unpacked.
ImageView seen_part(const libraw_data_t& data, const void* values, int channels, Sample sample) {
  ImageView view{values, data.sizes.width, data.sizes.height, channels, sample, data.sizes.raw_pitch};
  view.data = view.at(data.sizes.left_margin, data.sizes.top_margin);
  view.space = ColourSpace::linear_srgb();
  return view;
}

bool is_plain_bayer(LibRaw& raw, const Mosaic& mosaic) {
  const libraw_data_t& data = raw.imgdata;
  libraw_decoder_info_t decoder{};
  raw.get_decoder_info(&decoder);
  // Phase One's data is corrected as LibRaw demosaics it.
  const bool is_phase_one = std::string_view(decoder.decoder_name).starts_with("phase_one");
  return mosaic.pattern.width == 2 &&
         (data.rawdata.raw_image != nullptr || data.rawdata.float_image != nullptr) && !is_phase_one &&
         data.color.cblack[4] <= 2 && data.color.cblack[5] <= 2 &&
         std::min(data.sizes.width, data.sizes.height) >= 4;
}

void let_libraw_demosaic(LibRaw& raw, const Calibration* calibration, RawPicture& picture) {
  libraw_data_t& data = raw.imgdata;
  if (calibration != nullptr) {
    const Vec3 gains = kOnes / calibration->camera.white;
    std::ranges::copy(std::array{gains[0], gains[1], gains[2], gains[1]}, data.params.user_mul);
    data.color.as_shot_wb_applied = data.rawdata.color.as_shot_wb_applied = 0;  // or it would change them
  }
  // Sensors of one or four colours have no three channels of their own, so LibRaw makes sRGB's.
  const bool is_grey = data.idata.colors == 1;
  data.params.output_color = calibration != nullptr || is_grey ? 0 : 1;
  data.params.highlight = calibration != nullptr ? 1 : 0;  // scale down, rather than clip
  data.params.user_flip = 0;
  // LibRaw's better interpolation of X-Trans fails on pictures that are smaller than its tiles.
  if (data.idata.filters == LIBRAW_XTRANS && std::min(data.sizes.width, data.sizes.height) < LIBRAW_AHD_TILE)
    data.params.user_qual = 0;
  const double range = std::max(1., 1. * data.color.maximum - black_at(raw, 1, 0));
  check_raw(raw.dcraw_process());

  picture.demosaiced = {.data = data.image,
                        .width = data.sizes.width,
                        .height = data.sizes.height,
                        .channels = 4,
                        .sample = Sample::kU16,
                        .alpha = Alpha::kOther,
                        .space = ColourSpace::linear_srgb()};
  // LibRaw scales to a white of its own: lower where the data ends a little early, and higher where it has
  // left a pattern's black level in it.
  const auto reached = static_cast<float>(std::clamp(data.color.maximum / range, 0.75, 1.25));
  picture.shape.clip = std::min(reached, 1.F);
  const float gain = reached * std::ranges::max(picture.shape.headroom);
  picture.shadings.emplace_back([gain, is_grey](Span& span, int /*width*/, int /*height*/) {
    if (is_grey) span.rgb[1] = span.rgb[2] = span.rgb[0];
    multiply(span, gain);
  });
}

}  // namespace

std::shared_ptr<Unpacker> make_libraw(ByteSpan file) { return std::make_shared<Demosaicer>(file); }

RawPicture picture_of(const std::shared_ptr<LibRaw>& raw, const DngTags& dng,
                      const Calibration* calibration) {
  libraw_data_t& data = raw->imgdata;
  const bool has_floats = raw->have_fpdata() != 0;
  const double white = has_floats ? std::max(dng.number(tag::kWhiteLevel, 1), 1.) : data.color.maximum;
  // Floats reach past their white, as those of HDR merges do.
  const double beyond =
      has_floats && std::isfinite(data.color.fmaximum) ? std::max(data.color.fmaximum / white, 1.) : 1;
  const double range = has_floats ? white : std::max(1., white - black_at(*raw, 1, 0));
  RawPicture picture{.shape = {.sample = Sample::kF32, .space = ColourSpace::linear_srgb(), .is_raw = true},
                     .owner = raw};
  if (calibration != nullptr) {
    std::ranges::copy(kOnes / calibration->camera.white, picture.shape.headroom.begin());
    if (std::optional<Grid<std::uint8_t>> pattern = pattern_of(*raw))
      picture.mosaic = {std::move(*pattern), calibration->from_xyz(), calibration->camera.white,
                        has_floats ? 65535 : range};
  }
  std::array<float, 3> scale{};
  for (int c = 0; c < 3; ++c) scale[c] = static_cast<float>(picture.shape.headroom[c] / range);

  if (picture.mosaic && is_plain_bayer(*raw, *picture.mosaic)) {
    Mosaic& mosaic = *picture.mosaic;
    mosaic.samples = has_floats ? seen_part(data, data.rawdata.float_image, 1, Sample::kF32)
                                : seen_part(data, data.rawdata.raw_image, 1, Sample::kU16);
    for (int i = 0; i < 4; ++i) mosaic.black[i] = black_at(*raw, i % 2, i / 2);
    mosaic.scale = scale;
    if (data.rawdata.ioparams.zero_is_bad != 0 && !has_floats) mend_marked(mosaic.samples, 0);
    mosaic.balance = balance_of(mosaic);
    picture.shape.clip = static_cast<float>(beyond);
  } else if (data.rawdata.float3_image != nullptr) {
    picture.demosaiced = seen_part(data, data.rawdata.float3_image, 3, Sample::kF32);
    picture.shadings.emplace_back(
        [scale](Span& span, int /*width*/, int /*height*/) { multiply(span, scale); });
    picture.shape.clip = static_cast<float>(beyond);
  } else {
    constexpr float kLargest = 65535;
    if (has_floats) {
      data.color.maximum = data.rawdata.color.maximum = static_cast<unsigned>(std::min(white, 1e9));
      raw->convertFloatToInt(kLargest, kLargest, kLargest);
    }
    let_libraw_demosaic(*raw, calibration, picture);
    if (has_floats) picture.expose(static_cast<float>(beyond));
  }
  picture.shape.width = data.sizes.width;
  picture.shape.height = data.sizes.height;
  return picture;
}

}  // namespace evenlight
