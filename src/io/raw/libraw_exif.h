#pragma once

#include <libraw/libraw.h>

#include "core/bytes.h"

namespace evenlight {

/// What LibRaw knows of a shot, for containers whose own EXIF cannot be carried over.
Bytes exif_from(const libraw_data_t& data);

}  // namespace evenlight
