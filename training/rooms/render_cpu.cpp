#include <utility>
#include <vector>

#include "rooms/render.h"

namespace evenlight::training::rooms {

// Flattened, lest the linker pick a copy of the tracer that another file compiled without vectors.
[[gnu::flatten]] void render_on_cpu(const Room& room, const Photos& photos, Quality quality,
                                    std::uint32_t seed, float* planes) {
  const int pixels = quality.side * quality.side;
  std::vector<Light> light(pixels);
  std::vector<Light> smoother(pixels);
  std::vector<Guide> guides(pixels);
  for (int p = 0; p < pixels; ++p) shade_pixel(room, photos, quality, seed, p, light[p], guides[p]);
  for (int pass = 0; pass < kDenoisePasses; ++pass) {
    for (int p = 0; p < pixels; ++p)
      smoother[p] = denoise_pixel(light.data(), guides.data(), quality.side, pass, p);
    std::swap(light, smoother);
  }
  for (int p = 0; p < pixels; ++p) store_pixel(light[p], guides[p], quality.side, p, planes);
}

}  // namespace evenlight::training::rooms
