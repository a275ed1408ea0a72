// libheif gives each tile as it was coded. Tiles are decoded on all cores, and go straight to their place in
// RGB.
#include <libheif/heif_properties.h>

#include <mutex>

#include "colour/icc.h"
#include "core/parallel.h"
#include "image/checks.h"
#include "image/layout.h"
#include "image/ycbcr.h"
#include "io/heif/libheif.h"

namespace evenlight {
namespace {

using Decoded = Owned<heif_image, heif_image_release>;
using CodePoints = Owned<heif_color_profile_nclx, heif_nclx_color_profile_free>;
using Options = Owned<heif_decoding_options, heif_decoding_options_free>;

// The container names the colours, or else the coded picture does.
CodePoints code_points_of(const heif_image_handle* handle, const heif_image* decoded) {
  heif_color_profile_nclx* points = nullptr;
  if (heif_image_handle_get_nclx_color_profile(handle, &points).code != heif_error_Ok &&
      heif_image_get_nclx_color_profile(decoded, &points).code != heif_error_Ok)
    points = heif_nclx_color_profile_alloc();
  return CodePoints(points);
}

// What the first tile tells of them all.
void describe(const heif_image_handle* handle, const heif_image* tile, Page& page) {
  const CodePoints points = code_points_of(handle, tile);
  page.icc = icc_of_code_points(points->color_primaries, points->transfer_characteristics);  // refuses HDR
  if (const std::size_t size = heif_image_handle_get_raw_color_profile_size(handle); size > 0) {
    page.icc.resize(size);
    check_heif(heif_image_handle_get_raw_color_profile(handle, page.icc.data()));
  }
}

CodedPlane plane_of(const heif_image* tile, heif_channel channel) {
  if (heif_image_has_channel(tile, channel) == 0) return {};
  int stride = 0;
  const std::uint8_t* rows = heif_image_get_plane_readonly(tile, channel, &stride);
  return {rows, stride, heif_image_get_width(tile, channel), heif_image_get_height(tile, channel),
          heif_image_get_bits_per_pixel_range(tile, channel)};
}

Ycbcr planes_of(const heif_image_handle* handle, const heif_image* tile) {
  if (heif_image_get_colorspace(tile) == heif_colorspace_RGB) {
    return {plane_of(tile, heif_channel_G),
            plane_of(tile, heif_channel_B),
            plane_of(tile, heif_channel_R),
            plane_of(tile, heif_channel_Alpha),
            Ycbcr::kIdentity,
            true};
  }
  const CodePoints points = code_points_of(handle, tile);
  return {plane_of(tile, heif_channel_Y),  plane_of(tile, heif_channel_Cb),
          plane_of(tile, heif_channel_Cr), plane_of(tile, heif_channel_Alpha),
          points->matrix_coefficients,     points->full_range_flag != 0};
}

// The decoder takes and frees a few megabytes for each tile, and faulting them in again costs a tenth of the
// time. glibc's allocator keeps up to twice the largest block that it has seen freed.
void keep_freed_memory() { operator delete(operator new(4 << 20)); }

}  // namespace

HeifLayout::HeifLayout(const HeifContext& context, heif_item_id item) {
  const HeifHandle handle = heif_picture(context, item);
  const int width = heif_image_handle_get_ispe_width(handle.get());
  const int height = heif_image_handle_get_ispe_height(handle.get());
  check_size(width, height);
  aperture = {0, 0, width, height};
  std::array<heif_property_id, 8> steps{};
  const int count = heif_item_get_transformation_properties(context.get(), item, steps.data(), steps.size());
  for (const heif_property_id step : std::span(steps).first(count)) {
    const heif_item_property_type type = heif_item_get_property_type(context.get(), item, step);
    if (type == heif_item_property_type_transform_rotation) {
      const int degrees = heif_item_get_property_transform_rotation_ccw(context.get(), item, step);
      orientation = followed_by(orientation, orientation_of(degrees / 90, Mirror::kNone));
    } else if (type == heif_item_property_type_transform_mirror) {
      const bool upside_down = heif_item_get_property_transform_mirror(context.get(), item, step) ==
                               heif_transform_mirror_direction_vertical;
      orientation = followed_by(orientation,
                                orientation_of(0, upside_down ? Mirror::kTopToBottom : Mirror::kLeftToRight));
    } else {
      const Rect now =
          upright_rect({0, 0, aperture.width, aperture.height}, aperture.width, aperture.height, orientation);
      int left = 0, top = 0, right = 0, bottom = 0;
      heif_item_get_property_transform_crop_borders(context.get(), item, step, now.width, now.height, &left,
                                                    &top, &right, &bottom);
      if (std::min({left, top, right, bottom}) < 0 || left >= now.width - right || top >= now.height - bottom)
        continue;
      const Rect part = stored_rect({left, top, now.width - left - right, now.height - top - bottom},
                                    aperture.width, aperture.height, orientation);
      aperture = {aperture.x + part.x, aperture.y + part.y, part.width, part.height};
    }
  }
}

Page decode_heif(const HeifContext& context, heif_item_id item) {
  const HeifLayout layout(context, item);
  const HeifHandle handle = heif_picture(context, item);
  const bool has_alpha = heif_image_handle_has_alpha_channel(handle.get()) != 0;
  heif_image_tiling tiling{};
  check_heif(heif_image_handle_get_image_tiling(handle.get(), 0, &tiling));
  // Alpha may have tiles of its own, so such a picture is left whole to libheif.
  const int columns = has_alpha ? 1 : static_cast<int>(tiling.num_columns);
  const int tiles = has_alpha ? 1 : columns * static_cast<int>(tiling.num_rows);
  const Options options(heif_decoding_options_alloc());
  options->ignore_transformations = 1;

  const int width = layout.aperture.width;
  const int height = layout.aperture.height;

  keep_freed_memory();
  Page page;
  std::once_flag started;
  parallel_for(tiles, [&](int index) {
    const int column = index % columns;
    const int row = index / columns;
    heif_image* pixels = nullptr;
    check_heif(tiles == 1
                   ? heif_decode_image(handle.get(), &pixels, heif_colorspace_undefined,
                                       heif_chroma_undefined, options.get())
                   : heif_image_handle_decode_image_tile(handle.get(), &pixels, heif_colorspace_undefined,
                                                         heif_chroma_undefined, options.get(), column, row));
    const Decoded tile(pixels);
    const Ycbcr planes = planes_of(handle.get(), pixels);
    std::call_once(started, [&] {
      const Rect whole = upright_rect({0, 0, width, height}, width, height, layout.orientation);
      page.image = Image(whole.width, whole.height, planes.channels(), planes.sample());
      describe(handle.get(), pixels, page);
    });
    const int left = column * static_cast<int>(tiling.tile_width) - layout.aperture.x;
    const int top = row * static_cast<int>(tiling.tile_height) - layout.aperture.y;
    const int right = tiles == 1 ? width : std::min<int>(width, left + tiling.tile_width);
    const int bottom = tiles == 1 ? height : std::min<int>(height, top + tiling.tile_height);
    const Rect part{std::max(left, 0), std::max(top, 0), right - std::max(left, 0),
                    bottom - std::max(top, 0)};
    if (part.width <= 0 || part.height <= 0) return;
    if (layout.orientation == 1) return planes.convert(part.x - left, part.y - top, page.image, part);
    Image stored(part.width, part.height, page.image.channels, page.image.sample);
    stored.orientation = layout.orientation;
    planes.convert(part.x - left, part.y - top, stored, {0, 0, part.width, part.height});
    copy_upright(stored, page.image, upright_rect(part, width, height, layout.orientation));
  });
  if (heif_image_handle_is_premultiplied_alpha(handle.get()) != 0) page.image.alpha = Alpha::kPremultiplied;
  return page;
}

}  // namespace evenlight
