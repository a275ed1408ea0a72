#include "methods/blend/renders.h"

#include "colour/transfer.h"
#include "core/parallel.h"
#include "image/colour_space.h"
#include "light/relight.h"
#include "light/summary.h"
#include "methods/blend/kernel.h"
#include "methods/blend/presets.h"
#include "methods/method.h"

namespace evenlight {
namespace {

constexpr int kPairsAcross = 64;  // more pixels than this do not change a fit of 11 terms

double highest(const Vec3& c) { return std::max({c[0], c[1], c[2]}); }

void store(const Vec3& colour, float* out) { std::ranges::copy(colour, out); }

Vec3 unclipped_codes(Vec3 linear) {
  for (double& value : linear) value = linear_to_srgb(std::max(value, 0.));
  return linear;
}

// For each preset, the matrix on Rec. 2020 that gives the scene as if the camera had been set to it.
std::vector<Mat3> balances(const Scene& scene, const std::string& presets) {
  // Raw data takes its gains on the sensor's channels, as in the camera.
  const Mat3 to_wide = scene.image().is_raw ? profile_of(scene.image()).to_wide() : diagonal(kOnes);
  const Mat3 from_wide = inverse(to_wide);
  Vec3 neutral = kOnes;
  if (!scene.image().is_raw) {
    const Light light = method_of(Estimator()).estimate(scene);
    neutral =
        light_of(preset_of('d').temperature) / overall_light(local_lights(light, scene, scene.thumbnail()));
  }
  std::vector<Mat3> matrices;
  for (const char letter : presets) {
    Vec3 white = from_wide * light_of(preset_of(letter).temperature);
    for (double& value : white) value = std::max(value, 0.02);
    matrices.push_back(to_wide * diagonal(neutral / white) * from_wide);
  }
  return matrices;
}

class Darkroom {
 public:
  Darkroom(const Scene& scene, int side, int presets)
      : scene_(scene),
        thumbnail_(scene.thumbnail(side, side)),
        exposure_(exposure_of(scene)),
        to_own_(inverse(profile_of(scene.image()).to_wide())),
        renders_{Tensor(side, side, 3 * presets), Tensor(side, side, 3), std::vector<Mapping>(presets)} {
    parallel_for(side, [&](int y) {
      for (int x = 0; x < side; ++x)
        store(to_own_ * thumbnail_(x, y).colour * scale_at(x, y), renders_.source.at(x, y));
    });
    to_codes(renders_.source.values);
  }

  void take(int preset, const ImageView& image) {
    const Thumbnail render =
        make_thumbnail(image, scene_.frame().content, thumbnail_.width, thumbnail_.height);
    const auto colour = [&](int x, int y) { return render(x, y).colour; };
    show(preset, colour);
    fit(preset, colour);
  }

  void make(int preset, const Mat3& balance) {
    const auto balanced = [&](int x, int y) {
      const Vec3& before = thumbnail_(x, y).colour;
      const Vec3 after = balance * before;
      return after * (luminance(before) / std::max(luminance(after), 0.1 * luminance(before) + 1e-12));
    };
    // What was blown is white at every preset, as in a camera. The kernel sees to that on its own, so
    // the mapping need not bend for it.
    show(preset, [&](int x, int y) {
      const Vec3& before = thumbnail_(x, y).colour;
      const double lowest = std::min({before[0], before[1], before[2]});
      const double blown = std::clamp((lowest - kNearlyClipped) / (kClipped - kNearlyClipped), 0., 1.);
      return balanced(x, y) * (1 - blown) + before * blown;
    });
    fit(preset, balanced);
  }

  Renders finish() {
    to_codes(renders_.codes.values);
    return std::move(renders_);
  }

 private:
  [[nodiscard]] double scale_at(int x, int y) const {
    return exposure_ / std::max(1., exposure_ * highest(to_own_ * thumbnail_(x, y).colour));
  }

  template <typename Colour>
  void show(int preset, const Colour& colour) {
    parallel_for(thumbnail_.height, [&](int y) {
      for (int x = 0; x < thumbnail_.width; ++x)
        store(kWideToSrgb * colour(x, y) * exposure_, renders_.codes.at(x, y) + 3 * preset);
    });
  }

  template <typename Colour>
  void fit(int preset, const Colour& colour) {
    const int step = pieces_of(thumbnail_.width, kPairsAcross);
    std::vector<CodePair> pairs;
    for (int y = step / 2; y < thumbnail_.height; y += step) {
      for (int x = step / 2; x < thumbnail_.width; x += step) {
        if (thumbnail_(x, y).coverage == 0) continue;
        const float* source = renders_.source.at(x, y);
        pairs.push_back(
            {{source[0], source[1], source[2]}, unclipped_codes(to_own_ * colour(x, y) * scale_at(x, y))});
      }
    }
    renders_.mappings[preset] = fit_mapping(pairs);
  }

  const Scene& scene_;
  Thumbnail thumbnail_;
  double exposure_;
  Mat3 to_own_;
  Renders renders_;
};

}  // namespace

Renders render_presets(const Scene& scene, const std::string& presets, int side,
                       const CameraRenders& camera) {
  const int count = static_cast<int>(presets.size());
  Darkroom darkroom(scene, side, count);
  if (camera) {
    parallel_for(count, [&](int i) { darkroom.take(i, camera(presets[i])); });
  } else {
    const std::vector<Mat3> matrices = balances(scene, presets);
    parallel_for(count, [&](int i) { darkroom.make(i, matrices[i]); });
  }
  return darkroom.finish();
}

}  // namespace evenlight
