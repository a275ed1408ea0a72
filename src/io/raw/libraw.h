// What the parts of the raw reader share.
#pragma once

#include "io/develop/raw_picture.h"
#include "io/raw/calibration.h"
#include "io/raw/unpacker.h"

namespace evenlight {

/// LibRaw, with three of its serial steps made shorter.
std::shared_ptr<Unpacker> make_libraw(ByteSpan file);

/// The sensor's whole area with white at 1, from a file that has been unpacked. It keeps LibRaw alive.
/// `calibration` is null unless the sensor has three colours.
RawPicture picture_of(const std::shared_ptr<LibRaw>& raw, const DngTags& dng, const Calibration* calibration);

/// The gain that makes a small copy of the picture as bright as the camera's preview; 1 if there is none.
float gain_to_preview(LibRaw& raw, const Image& small);

}  // namespace evenlight
