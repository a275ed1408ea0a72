// Through libavif: the libheif of Debian 12 aborts on 10-bit pictures.
#include <avif/avif.h>

#include "core/owned.h"
#include "core/parallel.h"
#include "io/heif/heif.h"

namespace evenlight {
namespace {

constexpr int kDefaultQuality = 80;
constexpr int kSpeed = 8;  // of 10: slower ones save a few percent in several times the time

void check_avif(avifResult result) {
  if (result != AVIF_RESULT_OK)
    unsupported(std::string("AVIF cannot hold this picture: ") + avifResultToString(result));
}

Owned<avifImage, avifImageDestroy> picture_of(const Page& page, int depth, Subsampling subsampling) {
  constexpr std::array kFormats{AVIF_PIXEL_FORMAT_YUV444, AVIF_PIXEL_FORMAT_YUV422, AVIF_PIXEL_FORMAT_YUV420};
  const Image& image = page.image;
  Owned<avifImage, avifImageDestroy> picture(
      avifImageCreate(image.width, image.height, depth, kFormats[static_cast<int>(subsampling)]));
  picture->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_BT601;
  if (page.icc.empty()) {
    picture->colorPrimaries = AVIF_COLOR_PRIMARIES_BT709;
    picture->transferCharacteristics = AVIF_TRANSFER_CHARACTERISTICS_SRGB;
  }
  avifImageSetProfileICC(picture.get(), page.icc.data(), page.icc.size());
  avifRGBImage rgb;
  avifRGBImageSetDefaults(&rgb, picture.get());
  rgb.depth = 8 * size_of(image.sample);
  rgb.format = image.has_alpha() ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
  rgb.pixels = image.row(0);
  rgb.rowBytes = image.row_bytes();
  check_avif(avifImageRGBToYUV(picture.get(), &rgb));
  return picture;
}

}  // namespace

void write_avif(const Document& document, const SaveOptions& options, OutputFile& file) {
  const Page& page = document.pages.front();
  if (std::max(page.image.width, page.image.height) > 32768 ||
      1. * page.image.width * page.image.height > 1 << 28)
    throw Error(Error::Code::kTooLarge, "an AVIF is at most 32768 pixels long, and 268 megapixels");
  const int quality = options.quality.value_or(kDefaultQuality);
  const int depth = page.image.sample == Sample::kU8
                        ? 8
                        : options.depth.value_or(document.details_or_default<HeifDetails>().depth);
  const auto picture = picture_of(page, depth, subsampling_at(quality, options));
  const auto& [exif, xmp, photoshop] = document.metadata;
  avifImageSetMetadataExif(picture.get(), exif.data(), exif.size());
  avifImageSetMetadataXMP(picture.get(), xmp.data(), xmp.size());

  const Owned<avifEncoder, avifEncoderDestroy> encoder(avifEncoderCreate());
  encoder->codecChoice = AVIF_CODEC_CHOICE_AOM;
  encoder->speed = kSpeed;
  encoder->maxThreads = std::min(core_count(), 16);
  encoder->minQuantizer = encoder->maxQuantizer = ((100 - quality) * AVIF_QUANTIZER_WORST_QUALITY + 50) / 100;
  avifRWData data = AVIF_DATA_EMPTY;
  const Owned<avifRWData, avifRWDataFree> guard(&data);
  check_avif(avifEncoderWrite(encoder.get(), picture.get(), &data));
  file.write({data.data, data.size});
  if (document.stamp.empty()) return;
  Bytes box;
  append_number(box, 4, 8 + document.stamp.size());
  append(box, bytes_of("free" + document.stamp));
  file.write(box);
}

}  // namespace evenlight
