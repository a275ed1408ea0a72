#include <libheif/heif.h>

#include <cstring>

#include "core/owned.h"
#include "core/parallel.h"
#include "io/heif/heif.h"

namespace evenlight {
namespace {

constexpr int kDefaultQuality = 80;
constexpr int kSpeed = 8;  // of libaom's 9: slower ones save a few percent in several times the time

void check(const heif_error& error) {
  if (error.code != heif_error_Ok)
    unsupported(std::string("AVIF cannot hold this picture: ") + error.message);
}

Owned<heif_image, heif_image_release> picture_of(const Page& page, int depth) {
  const Image& image = page.image;
  const heif_chroma layout =
      depth > 8
          ? (image.has_alpha() ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE)
          : (image.has_alpha() ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB);
  heif_image* made = nullptr;
  check(heif_image_create(image.width, image.height, heif_colorspace_RGB, layout, &made));
  Owned<heif_image, heif_image_release> picture(made);
  check(heif_image_add_plane(made, heif_channel_interleaved, image.width, image.height, depth));
  int stride = 0;
  std::uint8_t* rows = heif_image_get_plane(made, heif_channel_interleaved, &stride);
  parallel_for(image.height, [&](int y) {
    std::uint8_t* out = rows + static_cast<std::ptrdiff_t>(y) * stride;
    if (depth == 8) {
      std::memcpy(out, image.row(y), image.row_bytes());
      return;
    }
    for (const std::uint32_t value :
         std::span(image.row<std::uint16_t>(y), image.row<std::uint16_t>(y + 1))) {
      const std::uint32_t code = (value * ((1U << depth) - 1) + 32767) / 65535;
      *out++ = static_cast<std::uint8_t>(code >> 8);
      *out++ = static_cast<std::uint8_t>(code);
    }
  });
  if (!page.icc.empty())
    check(heif_image_set_raw_color_profile(made, "prof", page.icc.data(), page.icc.size()));
  return picture;
}

}  // namespace

void write_avif(const Document& document, const SaveOptions& options, OutputFile& file) {
  const Page& page = document.pages.front();
  const std::shared_ptr<heif_context> context = new_heif_context();
  const heif_encoder_descriptor* libaom = nullptr;
  if (heif_context_get_encoder_descriptors(context.get(), heif_compression_AV1, "aom", &libaom, 1) < 1) {
    unsupported("writing AVIF needs libheif's aom encoder");
  }
  heif_encoder* encoder = nullptr;
  check(heif_context_get_encoder(context.get(), libaom, &encoder));
  const Owned<heif_encoder, heif_encoder_release> encoder_guard(encoder);
  const int quality = options.quality.value_or(kDefaultQuality);
  constexpr std::array kChromas{"444", "422", "420"};
  const Subsampling subsampling =
      options.subsampling.value_or(quality >= 90 ? Subsampling::k444 : Subsampling::k420);
  check(heif_encoder_set_lossy_quality(encoder, quality));
  check(heif_encoder_set_parameter_string(encoder, "chroma", kChromas[static_cast<int>(subsampling)]));
  check(heif_encoder_set_parameter_integer(encoder, "speed", kSpeed));
  check(heif_encoder_set_parameter_integer(encoder, "threads", std::min(core_count(), 16)));

  const int depth = page.image.sample == Sample::kU8
                        ? 8
                        : options.depth.value_or(document.details_or_default<HeifDetails>().depth);
  heif_image_handle* handle = nullptr;
  check(heif_context_encode_image(context.get(), picture_of(page, depth).get(), encoder, nullptr, &handle));
  const Owned<heif_image_handle, heif_image_handle_release> handle_guard(handle);
  const auto& [exif, xmp, photoshop] = document.metadata;
  if (!exif.empty())
    check(heif_context_add_exif_metadata(context.get(), handle, exif.data(), static_cast<int>(exif.size())));
  if (!xmp.empty())
    check(heif_context_add_XMP_metadata(context.get(), handle, xmp.data(), static_cast<int>(xmp.size())));

  Bytes bytes;
  heif_writer writer{1, [](heif_context* /*context*/, const void* data, std::size_t size, void* into) {
                       append(*static_cast<Bytes*>(into), {static_cast<const std::uint8_t*>(data), size});
                       return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
                     }};
  check(heif_context_write(context.get(), &writer, &bytes));
  if (!document.stamp.empty()) {
    append_number(bytes, 4, 8 + document.stamp.size());
    append(bytes, bytes_of("free" + document.stamp));
  }
  file.write(bytes);
}

}  // namespace evenlight
