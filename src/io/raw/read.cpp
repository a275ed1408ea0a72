#include <algorithm>

#include "image/colour_space.h"
#include "io/develop/raw_page.h"
#include "io/develop/to_rgb.h"
#include "io/metadata/exif.h"
#include "io/metadata/geometry.h"
#include "io/raw/libraw.h"
#include "io/raw/libraw_exif.h"
#include "io/raw/opcodes.h"
#include "io/raw/raw.h"

namespace evenlight {
namespace {

constexpr int kStandInSide = 700;  // leaves every method's thumbnail several pixels in each of its own

// Calls `apply` with each opcode of a list, and notes one that was needed and is not known.
void follow(ByteSpan list, Extras& dropped, const std::function<bool(const Opcode&)>& apply) {
  for (const Opcode& opcode : opcodes_in(list)) {
    if (!apply(opcode) && !opcode.is_optional) dropped.insert(extra::kOpcode);
  }
}

void follow_dng(const DngTags& dng, RawPicture& picture, Extras& dropped) {
  const int width = picture.shape.width;
  const int height = picture.shape.height;
  const Part part = dng.default_crop();
  const auto pixels = [](double share, int side) { return static_cast<int>(std::lround(share * side)); };
  const int left = std::min(pixels(part.left, width), width - 1);
  const int top = std::min(pixels(part.top, height), height - 1);
  picture.crop = {left, top, std::max(pixels(part.right, width) - left, 1),
                  std::max(pixels(part.bottom, height) - top, 1)};
  if (std::optional<GainTable> table = dng.gain_table(part)) {
    Profile profile = profile_of(picture.shape);
    profile.gain_table = std::make_shared<const GainTable>(std::move(*table));
    picture.shape.space = space_of(profile);
  }
  if (const double stops = dng.number(tag::kBaselineExposure, 0); stops != 0)
    picture.expose(static_cast<float>(std::exp2(std::clamp(stops, -12., 12.))));

  ColourAt colour_at;
  if (picture.mosaic)
    colour_at = [&](int row, int column) { return picture.mosaic->channel_at(column, row); };
  constexpr int kLossyJpeg = 34892;
  const bool has_curves = dng.number(tag::kCompression, 0) == kLossyJpeg;  // which LibRaw has applied
  follow(dng.bytes(tag::kOpcodeList2), dropped, [&](const Opcode& opcode) {
    return apply_opcode(opcode, colour_at, picture) || (has_curves && opcode.kind == Opcode::kMapPolynomial);
  });
  follow(dng.bytes(tag::kOpcodeList3), dropped,
         [&](const Opcode& opcode) { return apply_opcode(opcode, nullptr, picture); });
}

Vec3 mean_of(const Image& small) {
  Vec3 sum = kOnes * 1e-9;
  for (std::size_t i = 0; i < std::size_t{1} * small.width * small.height; i += 7) {
    for (int c = 0; c < 3; ++c) sum[c] += small.row<float>(0)[3 * i + c];
  }
  return sum;
}

// Multiplies the picture's channels, and the levels at which they clip.
void scale(RawPicture& picture, const Vec3& gains) {
  if (picture.unwarped) {
    RawPicture before = *picture.unwarped;
    scale(before, gains);
    picture.unwarped = std::make_shared<RawPicture>(std::move(before));
  }
  ImageView& shape = picture.shape;
  const Vec3 levels = Vec3{shape.headroom[0], shape.headroom[1], shape.headroom[2]} * gains;
  shape.clip *= static_cast<float>(std::ranges::min(levels));
  std::ranges::copy(levels / std::ranges::min(levels), shape.headroom.begin());
  if (picture.mosaic) picture.mosaic->white = picture.mosaic->white / gains;
  const std::array factors{static_cast<float>(gains[0]), static_cast<float>(gains[1]),
                           static_cast<float>(gains[2])};
  picture.shadings.emplace_back(
      [factors](Span& span, int /*width*/, int /*height*/) { multiply(span, factors); });
}

Page page_of(const std::shared_ptr<LibRaw>& raw, const DngTags& dng, Extras& dropped) {
  const libraw_data_t& data = raw->imgdata;
  const ImageView stored{data.rawdata.raw_image, data.sizes.raw_width, data.sizes.raw_height, 1,
                         Sample::kU16,           data.sizes.raw_pitch};
  follow(dng.bytes(tag::kOpcodeList1), dropped,
         [&](const Opcode& opcode) { return stored.data != nullptr && apply_opcode(opcode, stored); });
  std::optional<Calibration> calibration;
  if (data.idata.colors == 3) calibration.emplace(data.color, dng);
  RawPicture picture = picture_of(raw, dng, calibration ? &*calibration : nullptr);
  if (calibration) {
    picture.shape.space = ColourSpace::linear(calibration->camera.to_wide);
    picture.shape.as_shot = calibration->camera.to_wide * calibration->as_shot.value_or(kOnes);
  }
  follow_dng(dng, picture, dropped);
  if (!std::isnormal(picture.shape.clip)) damaged("the raw file's colour data is damaged");

  float largest = 0;
  Image small = picture.reduced(kStandInSide, &largest);
  // Many sensors clip a little below the white that is stated for them.
  if (const auto& mosaic = picture.mosaic; mosaic && mosaic->samples.sample == Sample::kU16) {
    const double reached = (largest - std::ranges::max(mosaic->black)) / mosaic->range;
    if (reached > 0.75 && reached < 1) picture.shape.clip = small.clip *= static_cast<float>(reached);
  }
  const auto change = [&](const Vec3& gains) {
    RawPicture copy{.shape = small, .demosaiced = small};
    for (RawPicture* each : {&picture, &copy}) scale(*each, gains);
    small = copy.pixels({0, 0, small.width, small.height});
  };
  if (calibration && calibration->has_far_balance(mean_of(small))) {
    const Vec3 neutral = calibration->as_shot.value_or(kOnes);
    picture.shape.as_shot = small.as_shot = kOnes;
    change(kOnes * std::ranges::max(neutral * calibration->camera.white) / neutral);
  }
  const bool is_finished = dng.number(tag::kColorimetricReference, 0) != 0;  // it has had its tone curve
  if (const float gain = is_finished ? 1 : gain_to_preview(*raw, small); gain != 1) change(kOnes * gain);

  Page page{.image = small, .raw = std::make_shared<RawPicture>(std::move(picture))};
  page.full_size = {page.raw->crop.width, page.raw->crop.height};
  if (!is_finished) return page;
  page.light = light_of(page);
  return page_of_colours(whole_picture(page), Sample::kU16);
}

}  // namespace

bool is_raw(const InputFile& file) {
  return std::make_unique<LibRaw>()->open_buffer(file.bytes().data(), file.bytes().size()) == LIBRAW_SUCCESS;
}

Document read_raw(const InputFile& file) {
  const std::shared_ptr<Unpacker> raw = make_libraw(file.bytes());
  const libraw_data_t& data = raw->imgdata;
  constexpr std::array kOrientations{1, 2, 4, 3, 5, 8, 6, 7};  // for each of LibRaw's flips
  const int orientation = kOrientations[data.sizes.flip & 7];

  raw->unpack_all();
  file.release();

  Document document{.metadata = metadata_of_raw(file)};
  Metadata& metadata = document.metadata;
  if (!time_of(metadata.exif) && (metadata.exif.empty() || data.idata.dng_version == 0))
    metadata.exif = exif_from(data);
  set_orientation(metadata, orientation);
  if (has_maker_note(file)) document.dropped.insert(extra::kMakerNote);
  document.pages.push_back(page_of(raw, DngTags(file.bytes()), document.dropped));
  raw->recycle_datastream();
  return document;
}

}  // namespace evenlight
