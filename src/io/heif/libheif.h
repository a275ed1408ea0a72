// What the parts of the HEIF reader share.
#pragma once

#include <libheif/heif.h>

#include "core/owned.h"
#include "image/grid.h"
#include "io/document.h"

namespace evenlight {

using HeifContext = std::shared_ptr<heif_context>;
using HeifHandle = Owned<heif_image_handle, heif_image_handle_release>;

inline void check_heif(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.subcode == heif_suberror_End_of_data) truncated();
  if (error.code == heif_error_Unsupported_feature) unsupported(error.message);
  // libheif does not say which, and cannot lift libde265's limits.
  if (error.code == heif_error_Decoder_plugin_error)
    damaged("the picture's data is damaged, or one tile of it is over 16 MiB or 67 megapixels");
  damaged(std::string("the picture's data is damaged: ") + error.message);
}

inline HeifHandle heif_picture(const HeifContext& context, heif_item_id item) {
  heif_image_handle* handle = nullptr;
  check_heif(heif_context_get_image_handle(context.get(), item, &handle));
  return HeifHandle(handle);
}

/// How the container wants a picture's stored pixels cropped, and then turned.
struct HeifLayout {
  HeifLayout(const HeifContext& context, heif_item_id item);
  Rect aperture;
  int orientation = 1;
};

/// A picture item, upright. A monochrome one without alpha is grey.
Page decode_heif(const HeifContext& context, heif_item_id item);

Metadata metadata_of_heif(const heif_image_handle* handle);

/// Gives the document the gain map of this picture, if it has one.
void find_gain_map(const HeifContext& context, heif_item_id item, Document& document);

}  // namespace evenlight
