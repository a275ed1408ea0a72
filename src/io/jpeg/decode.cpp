#include "io/jpeg/decode.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/parallel.h"
#include "core/system/system.h"
#include "io/jpeg/relay.h"
#include "io/jpeg/restarts.h"

namespace evenlight {
namespace {

constexpr int kFewestSharedPixels = 500000;  // with fewer, waking a core takes longer than it saves

// A progressive picture's coefficients take up to twice the memory of its pixels. libjpeg reads them once,
// from the top, so their pages can go back to the system as the pixels come.
class Releaser {
 public:
  explicit Releaser(jpeg_decompress_struct& info)
      : access_(std::exchange(info.mem->access_virt_barray, access)) {
    info.client_data = this;
    for (const jpeg_component_info& component : std::span(info.comp_info, info.num_components))
      row_bytes_ = std::min(row_bytes_, component.width_in_blocks * sizeof(JBLOCK));
  }

 private:
  static JBLOCKARRAY access(j_common_ptr info, jvirt_barray_ptr array, JDIMENSION top, JDIMENSION count,
                            boolean writes) {
    auto& self = *static_cast<Releaser*>(info->client_data);
    for (JDIMENSION& row = self.released_[array]; writes == FALSE && row < top; ++row) {
      give_back_pages(*self.access_(info, array, row, 1, FALSE), self.row_bytes_);
    }
    return self.access_(info, array, top, count, writes);
  }

  decltype(&access) access_;
  std::size_t row_bytes_ = SIZE_MAX;  // of the narrowest component
  std::map<jvirt_barray_ptr, JDIMENSION> released_;
};

std::vector<JpegComponent> components_of(const jpeg_decompress_struct& info) {
  std::vector<JpegComponent> components;
  for (const jpeg_component_info& from : std::span(info.comp_info, std::min(info.num_components, 3))) {
    if (from.quant_table == nullptr) damaged("the JPEG data lacks a colour channel");
    components.push_back({from.h_samp_factor, from.v_samp_factor, {}});
    std::copy_n(from.quant_table->quantval, DCTSIZE2, components.back().quantisation.begin());
  }
  return components;
}

}  // namespace

Image decode_jpeg(ByteSpan file, JpegDetails& details, int shrink) {
  JpegDecoder decoder(file, shrink);
  Image image(static_cast<int>(decoder.output_width), static_cast<int>(decoder.output_height),
              decoder.num_components);
  Releaser releaser(decoder);
  decoder.start();
  details.components = components_of(decoder);
  details.is_rgb = decoder.jpeg_color_space == JCS_RGB;

  std::size_t left = 0;
  if (1. * decoder.image_width * decoder.image_height < kFewestSharedPixels || core_count() == 1 ||
      jpeg_has_multiple_scans(&decoder) != FALSE) {
    decoder.read_rows(image, 0, image.height);
    left = decoder.finish();
  } else if (const std::vector<JpegCut> cuts = cuts_of(file, decoder); cuts.size() > 1) {
    left = decode_from_cuts(file, shrink, cuts, image);
  } else {
    left = decode_in_relay(file, shrink, image);
  }
  details.end = file.size() - left;
  return image;
}

}  // namespace evenlight
