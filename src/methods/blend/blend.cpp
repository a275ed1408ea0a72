#include "methods/blend/blend.h"

#include "core/parallel.h"
#include "core/system/system.h"
#include "image/colour_space.h"
#include "methods/blend/blender.h"
#include "methods/blend/grid_net.h"
#include "methods/blend/renders.h"
#include "methods/blend/solver.h"
#include "methods/local_fit.h"
#include "nn/load.h"

namespace evenlight {
namespace {

ByteSpan three_preset_weights() { return embedded("blend-tds.safetensors"); }
ByteSpan five_preset_weights() { return embedded("blend-tfdcs.safetensors"); }

constexpr int kPapersSide = 384;  // the largest scale of its ensemble, which is three quarters of the work
constexpr int kSide = 256;        // of its single pass, and in place of that scale when quick

// The mean of the weights at three scales. A picture smaller than a scale stands in for it.
Tensor ensemble(const GridNet& network, Tensor renders) {
  const int side = renders.width;
  std::vector<Tensor> scales;
  scales.push_back(std::move(renders));
  for (const int smaller : {kPapersSide / 2, kPapersSide / 4}) {
    if (smaller < side) scales.push_back(resize(scales.back(), smaller, smaller));
  }
  parallel_for(static_cast<int>(scales.size()), [&](int i) {
    scales[i] = network(std::move(scales[i]));
    if (i > 0) scales[i] = resize(scales[i], side, side);
  });
  Tensor mean = std::move(scales[0]);
  for (std::size_t i = 1; i < scales.size(); ++i) mean = add(std::move(mean), scales[i]);
  for (float& value : mean.values) value /= static_cast<float>(scales.size());
  return mean;
}

Tensor render_at(const Tensor& renders, std::size_t preset) {
  Tensor render(renders.width, renders.height, 3);
  for (int i = 0; i < render.width * render.height; ++i)
    std::copy_n(renders.at(i, 0) + 3 * preset, 3, render.at(i, 0));
  return render;
}

// The solver's grid has no cell for colours that only the full picture holds. So each small part of its
// solution becomes a linear function of colour, which every pixel can evaluate at its own. The solver reaches
// as far across the picture as it would at `full_side`.
Tensor following_edges(Tensor weights, const Tensor& daylight, const Tensor& source, int full_side) {
  SolverOptions options;
  const int cells = pieces_of(full_side, static_cast<int>(options.spatial));
  options.spatial *= 1. * source.width / full_side;
  return fit_locally(solve_bilateral(std::move(weights), daylight, options), source, {},
                     {cells, cells, 1e-3});
}

std::shared_ptr<const GridNet> network_for(const MethodOptions& options) {
  const std::string& presets = options.presets;
  if (!presets.empty() && presets != "tds" && presets != "tfdcs")
    invalid("there are no presets " + presets + "; choose tfdcs or tds");
  auto network = presets == "tds" ? load_weights<GridNet, three_preset_weights>(options.weights)
                                  : load_weights<GridNet, five_preset_weights>(options.weights);
  if (!presets.empty() && presets != network->presets())
    unsupported(options.weights.string() + ": the weights are for the presets " + network->presets() +
                ", not " + presets);
  return network;
}

class PresetBlending : public Method {
 public:
  explicit PresetBlending(const MethodOptions& options)
      : network_(network_for(options)),
        ensemble_(options.ensemble),
        quick_(options.quick),
        solver_(options.solver) {}

  [[nodiscard]] Light estimate(const Scene& scene) const override { return estimate_with(scene, {}); }

  [[nodiscard]] Light estimate_with(const Scene& scene, const CameraRenders& camera) const override {
    const Rect& content = scene.frame().content;
    const int full_side = std::min(ensemble_ ? kPapersSide : kSide, std::max(content.width, content.height));
    const int side = quick_ ? std::min(kSide, full_side) : full_side;
    const std::string& presets = network_->presets();
    Renders renders = render_presets(scene, presets, side, camera);
    const Tensor daylight = render_at(renders.codes, presets.find('d'));
    Tensor weights =
        ensemble_ ? ensemble(*network_, std::move(renders.codes)) : (*network_)(std::move(renders.codes));
    if (solver_) weights = following_edges(std::move(weights), daylight, renders.source, full_side);
    return light_of_blend({presets, std::move(renders.mappings), profile_of(scene.image()).to_wide(),
                           network_->blends_linear(), std::move(weights)},
                          scene);
  }

 private:
  std::shared_ptr<const GridNet> network_;
  bool ensemble_;
  bool quick_;
  bool solver_;
};

}  // namespace

std::shared_ptr<const Method> make_blend(const MethodOptions& options) {
  return std::make_shared<PresetBlending>(options);
}

}  // namespace evenlight
