#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include "rooms/render.h"

namespace evenlight::training::rooms {

void render_on_cuda(const std::vector<Room>& rooms, const Photos& photos, Quality quality,
                    std::uint32_t first_seed, float* planes) {
  const int pixels = quality.side * quality.side;
  const auto total = static_cast<std::int64_t>(rooms.size()) * pixels;
  const thrust::counting_iterator<std::int64_t> first(0);
  const thrust::device_vector<Room> room_store(rooms);
  thrust::device_vector<Light> light_store(2 * total);
  thrust::device_vector<Guide> guide_store(total);
  const Room* scenes = room_store.data().get();
  Light* light = light_store.data().get();
  Light* smoother = light + total;
  Guide* guides = guide_store.data().get();

  thrust::for_each_n(first, total, [=] __device__(std::int64_t i) {
    shade_pixel(scenes[i / pixels], photos, quality, first_seed + i / pixels, i % pixels, light[i],
                guides[i]);
  });
  for (int pass = 0; pass < kDenoisePasses; ++pass) {
    thrust::for_each_n(first, total, [=] __device__(std::int64_t i) {
      const std::int64_t start = i - i % pixels;
      smoother[i] = denoise_pixel(light + start, guides + start, quality.side, pass, i % pixels);
    });
    std::swap(light, smoother);
  }
  thrust::for_each_n(first, total, [=] __device__(std::int64_t i) {
    store_pixel(light[i], guides[i], quality.side, i % pixels, planes + (i - i % pixels) * kGroups * 3);
  });
}

}  // namespace evenlight::training::rooms
