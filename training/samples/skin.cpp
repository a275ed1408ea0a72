#include "samples/skin.h"

#include "colour/difference.h"

namespace evenlight::training {

Skin skin_of(const Tensor& faces) {
  const std::int64_t side = faces.size(2);
  const Tensor middle =
      faces.slice(2, side * 15 / 32, side * 20 / 32).slice(3, side * 11 / 32, side * 21 / 32);
  const Tensor means =
      transform(kWideToSrgb, picture_mean(middle)).flatten(1).to(torch::kCPU, torch::kDouble);
  const auto rgb = means.accessor<double, 2>();
  std::vector<double> values;
  for (std::int64_t i = 0; i < means.size(0); ++i)
    std::ranges::copy(lab_of({rgb[i][0], rgb[i][1], rgb[i][2]}), std::back_inserter(values));
  const std::vector<Tensor> lab = torch::tensor(values).view({-1, 3}).to(faces.options()).unbind(1);
  return {lab[0], lab[1].hypot(lab[2]), lab[2].atan2(lab[1]).rad2deg()};
}

}  // namespace evenlight::training
