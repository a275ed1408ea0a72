#include <numeric>

#include "colour/profile.h"
#include "colour/transfer.h"
#include "methods/blend/blender.h"
#include "methods/blend/grid_net.h"
#include "methods/blend/renders.h"
#include "methods/blend/solver.h"
#include "network_support.h"

namespace evenlight {
namespace {

TEST(GridNet, MatchesTheTrainer) {
  const Vectors vectors("blend");
  const Tensor weights = GridNet(vectors.file)(vectors.tensor("test.renders"));
  EXPECT_LT(largest_difference(weights.values, vectors.tensor("test.output").values), 1e-4);
}

Vec3 mapped(const Mapping& mapping, const Vec3& codes) {
  const auto [r, g, b] = codes;
  const std::array<double, kTerms> terms{r, g, b, r * g, r * b, g * b, r * r, g * g, b * b, r * g * b, 1};
  Vec3 result{};
  for (int i = 0; i < 3 * kTerms; ++i)
    result[i / kTerms] += mapping[i / kTerms][i % kTerms] * terms[i % kTerms];
  return result;
}

// Near the identity, with every term in use.
Mapping some_mapping(int seed) {
  Mapping mapping{};
  for (int i = 0; i < 3 * kTerms; ++i)
    mapping[i / kTerms][i % kTerms] =
        static_cast<float>(0.04 * std::sin(i * i + seed) + (i % (kTerms + 1) == 0 ? 1 : 0));
  return mapping;
}

TEST(Mapping, RecoversAPolynomialAndLeavesUnseenColours) {
  std::vector<CodePair> pairs;
  for (int i = 0; i < 216; ++i) {
    const std::array steps{i % 6, i / 6 % 6, i / 36};
    const Vec3 codes = Vec3{1. * steps[0], 1. * steps[1], 1. * steps[2]} / 5;
    pairs.push_back({codes, mapped(some_mapping(1), codes)});
  }
  const Mapping fitted = fit_mapping(pairs);
  for (int i = 0; i < 3 * kTerms; ++i)
    EXPECT_NEAR(fitted[i / kTerms][i % kTerms], some_mapping(1)[i / kTerms][i % kTerms], 1e-3);

  const std::vector<CodePair> greys(50, {kOnes * 0.5, kOnes * 0.5});
  EXPECT_THAT(mapped(fit_mapping(greys), {0.9, 0.1, 0.3}),
              testing::Pointwise(testing::DoubleNear(1e-6), Vec3{0.9, 0.1, 0.3}));
}

// Barron and Poole's equations with dense matrices, solved by elimination.
std::vector<float> solve_densely(const Tensor& map, const Tensor& guide, const SolverOptions& options) {
  using Vertex = std::array<int, 5>;
  std::vector<Vertex> vertices;
  std::vector<std::size_t> vertex_of;
  for (int i = 0; i < guide.width * guide.height; ++i) {
    const Vec3 rgb = Vec3{guide.at(i, 0)[0], guide.at(i, 0)[1], guide.at(i, 0)[2]} * 255;
    const int row = i / guide.width;
    const Vertex vertex{static_cast<int>(i % guide.width / options.spatial),
                        static_cast<int>(row / options.spatial),
                        static_cast<int>(dot(rgb, {0.299, 0.587, 0.114}) / options.luma),
                        static_cast<int>((128 + dot(rgb, {-0.168736, -0.331264, 0.5})) / options.chroma),
                        static_cast<int>((128 + dot(rgb, {0.5, -0.418688, -0.081312})) / options.chroma)};
    vertex_of.push_back(std::find(vertices.begin(), vertices.end(), vertex) - vertices.begin());
    if (vertex_of.back() == vertices.size()) vertices.push_back(vertex);
  }
  const std::size_t n = vertices.size();
  std::vector<double> counts(n);
  std::vector<std::vector<double>> blur(n, std::vector<double>(n));
  std::vector<std::vector<double>> system(n, std::vector<double>(n + 1));
  for (std::size_t i = 0; i < vertex_of.size(); ++i) {
    ++counts[vertex_of[i]];
    system[vertex_of[i]][n] += map.values[i];
  }
  for (std::size_t i = 0; i < n * n; ++i) {
    int steps = 0;
    for (int axis = 0; axis < 5; ++axis) steps += std::abs(vertices[i / n][axis] - vertices[i % n][axis]);
    blur[i / n][i % n] = steps == 0 ? 10 : steps == 1 ? 1 : 0;
  }
  std::vector<double> scales(n, 1);
  const auto blurred = [&](std::size_t i) {
    return std::inner_product(scales.begin(), scales.end(), blur[i].begin(), 0.);
  };
  for (int step = 0; step < 10; ++step) {
    std::vector<double> next(n);
    for (std::size_t i = 0; i < n; ++i) next[i] = std::sqrt(scales[i] * counts[i] / blurred(i));
    scales = next;
  }
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j)
      system[i][j] = -options.smoothness * scales[i] * blur[i][j] * scales[j];
    system[i][i] += options.smoothness * scales[i] * blurred(i) + counts[i];
  }
  for (std::size_t pivot = 0; pivot < n; ++pivot) {
    for (std::size_t i = 0; i < n; ++i) {
      const double factor = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
      for (std::size_t j = pivot; j <= n; ++j) system[i][j] -= factor * system[pivot][j];
    }
  }
  std::vector<float> result;
  result.reserve(vertex_of.size());
  for (const std::size_t i : vertex_of) result.push_back(static_cast<float>(system[i][n] / system[i][i]));
  return result;
}

class Solver : public testing::Test {
 protected:
  // A dark half and a bright one, and a noisy map that steps from 0.2 to 0.8 between them.
  Solver() {
    for (int y = 0; y < 18; ++y) {
      for (int x = 0; x < 24; ++x) {
        const double base = x < 11 ? 0.2 : 0.7;
        const Vec3 colour{base + 0.0051 * y, base + 0.0033 * x, base + 0.0213};
        std::copy(colour.begin(), colour.end(), guide_.at(x, y));
        *map_.at(x, y) = static_cast<float>((x < 11 ? 0.2 : 0.8) + 0.2 * std::sin(x * x + 7 * y * y));
      }
    }
  }
  Tensor guide_{24, 18, 3};
  Tensor map_{24, 18, 1};
};

TEST_F(Solver, AgreesWithADenseSolve) {
  for (const double smoothness : {2., 128.}) {
    const std::vector<float> exact = solve_densely(map_, guide_, {.smoothness = smoothness});
    const SolverOptions to_the_end{.smoothness = smoothness, .convergence = {500, 1e-12}};
    EXPECT_LT(largest_difference(solve_bilateral(map_, guide_, to_the_end).values, exact), 1e-5);
    EXPECT_LT(largest_difference(solve_bilateral(map_, guide_, {.smoothness = smoothness}).values, exact),
              2e-3);
  }
}

TEST_F(Solver, RemovesNoiseAndKeepsTheEdge) {
  const Tensor solved = solve_bilateral(map_, guide_);
  EXPECT_NEAR(*solved.at(10, 9), 0.2, 0.03);
  EXPECT_NEAR(*solved.at(11, 9), 0.8, 0.03);
}

Image pale_room(Sample sample) {
  return paint(300, 20, [](double x, double y) { return lit_wall(x, y) * 0.5 + kOnes * 0.05; }, sample);
}

// The first preset's weight rises from left to right.
TEST(BlendKernel, MatchesAPlainBlendOfMappedPresets) {
  for (const bool linear : {false, true}) {
    const Image picture = pale_room(Sample::kU16);
    Tensor weights(2, 1, 3);
    weights.values = {0.1F, 0.3F, 0.6F, 0.7F, 0.3F, 0};
    const std::vector mappings{some_mapping(1), some_mapping(2), some_mapping(3)};
    const Image result =
        applied(light_of_blend({"tds", mappings, kSrgbToWide, linear, weights}, Scene(picture)), picture);
    const auto decoded = [](const Vec3& c) {
      return Vec3{srgb_to_linear(c[0]), srgb_to_linear(c[1]), srgb_to_linear(c[2])};
    };
    const auto plainly = [&](double across, double down) {
      const auto x = static_cast<int>(across * picture.width);
      const auto y = static_cast<int>(down * picture.height);
      Vec3 sum{};
      for (int i = 0; i < 3; ++i) {
        const Vec3 render = mapped(mappings[i], codes_at(picture, x, y));
        const double weight =
            std::lerp(weights.values[i], weights.values[3 + i], std::clamp(2 * across - 0.5, 0., 1.));
        sum = sum + (linear ? decoded(render) : render) * weight;
      }
      if (!linear) sum = decoded(sum);
      return sum * (luminance(kSrgbToWide * linear_at(picture, x, y)) / luminance(kSrgbToWide * sum));
    };
    EXPECT_LT(largest_difference(result, paint(300, 20, plainly, Sample::kU16)), 0.25) << linear;
    EXPECT_GT(largest_difference(result, picture), 5);
  }
}

// A wall under tungsten light, which a sensor with wide channels has recorded.
TEST(Renders, BalanceRawDataOnTheSensorsChannels) {
  const Mat3 to_wide{{{1.5, -0.4, -0.1}, {-0.2, 1.5, -0.3}, {0.05, -0.45, 1.4}}};
  const Vec3 lamp = inverse(to_wide) * light_of(preset_of('t').temperature);
  const Vec3 paint_colour{0.3, 0.15, 0.2};
  Image raw(32, 32, 3, Sample::kF32);
  for (int i = 0; i < 32 * 32 * 3; ++i)
    raw.row<float>(0)[i] = static_cast<float>((paint_colour * lamp)[i % 3]);
  raw.space = ColourSpace::linear(to_wide);
  raw.is_raw = true;
  const Renders renders = render_presets(Scene(raw), "tds", 16);
  const auto colour = [&](int preset) {
    const float* codes = renders.codes.at(8, 8) + 3 * preset;
    return Vec3{srgb_to_linear(codes[0]), srgb_to_linear(codes[1]), srgb_to_linear(codes[2])};
  };
  EXPECT_LT(angle(colour(0), kWideToSrgb * (to_wide * paint_colour)), 0.1);
  EXPECT_GT(angle(colour(0), colour(1)), 10);
  EXPECT_LT(colour(2)[2], colour(1)[2]);
}

TEST(Blend, EvensOutMixedLightWithEverySetting) {
  const Image truth = paint(48, 32, [](double x, double y) { return wall(x, y); });
  const Image picture = room(48, 32);
  for (const MethodOptions& options : {MethodOptions{.name = "blend"},
                                       {.name = "blend", .presets = "tds"},
                                       {.name = "blend", .solver = false}}) {
    EXPECT_LT(mean_angle(corrected(picture, options), truth), 0.85 * mean_angle(picture, truth));
  }
}

class NarrowBlend : public InFolder {
 protected:
  Vectors vectors_{"blend"};
  MethodOptions options_{.name = "blend", .weights = vectors_.path};
};

TEST_F(NarrowBlend, SwitchesChangeTheWeightsWhichSumToOne) {
  const Image picture = room(112, 40);
  std::vector<Image> firsts;
  for (const int off : {0, 1, 2}) {
    options_.ensemble = off != 1;
    options_.solver = off != 2;
    const std::vector<WeightMap> maps = draw_weights(Estimator(options_).estimate(picture), picture);
    ASSERT_EQ(maps.size(), 3);
    EXPECT_EQ(maps[0].preset + maps[1].preset + maps[2].preset, "tungstendaylightshade");
    for (int i = 0; i < 112 * 40; ++i)
      ASSERT_NEAR(maps[0].image.row(0)[i] + maps[1].image.row(0)[i] + maps[2].image.row(0)[i], 255, 1);
    firsts.push_back(maps[0].image);
  }
  EXPECT_GT(largest_difference(firsts[0], firsts[1]), 0);
  EXPECT_GT(largest_difference(firsts[0], firsts[2]), 0);
}

TEST_F(NarrowBlend, QuickIsCloseToThePapersScalesAndTheSameOnSmallPictures) {
  MethodOptions papers = options_;
  papers.quick = false;
  const Image large = room(400, 48);
  const double difference = mean_difference(corrected(large, options_), corrected(large, papers));
  EXPECT_GT(difference, 0);
  EXPECT_LT(difference, 1);
  const Image small = room(112, 40);
  EXPECT_EQ(largest_difference(corrected(small, options_), corrected(small, papers)), 0);
}

TEST_F(NarrowBlend, GivesOneResultAtEveryDepthAndOrientation) {
  const Image upright = to_srgb(corrected(room(48, 32), options_));
  EXPECT_LT(mean_difference(to_srgb(corrected(room(48, 32, Sample::kU16), options_)), upright), 0.7);
  Image turned = paint(32, 48, [](double x, double y) { return lit_wall(1 - y, x); });
  turned.orientation = 6;
  EXPECT_LT(mean_difference(to_srgb(corrected(turned, options_)), upright), 0.5);
}

TEST_F(NarrowBlend, KeepsWhiteAndBlackAndCarriesAFieldThatFits) {
  const Image picture = paint(48, 32, [](double x, double y) {
    return std::abs(y - 0.5) > 0.1 || std::abs(x - 0.5) < 0.3 ? lit_wall(x, y) * 0.7
           : x < 0.5                                          ? kOnes
                                                              : Vec3{};
  });
  const Light light = Estimator(options_).estimate(picture);
  const Image result = applied(light, picture);
  EXPECT_EQ(codes_at(result, 4, 16), kOnes);
  EXPECT_EQ(codes_at(result, 44, 16), Vec3{});
  const Image by_field = applied(Light(light.width(), light.height(), light.cells()), picture);
  EXPECT_LT(mean_difference(by_field, result), 0.25 * mean_difference(picture, result));
}

TEST_F(NarrowBlend, RefusesWeightsThatDoNotFit) {
  const auto with = [&](const char* key, const char* value) {
    return error_with(
        {.name = "blend", .weights = vectors_.edited([&](Safetensors& s) { s.metadata[key] = value; })});
  };
  EXPECT_THAT(with("presets", "tfdcs"),
              HasSubstr("edited: the tensor stem.first.weight does not have the shape"));
  EXPECT_THAT(with("presets", "xyz"), HasSubstr("unknown presets xyz"));
  EXPECT_THAT(with("space", "lab"), HasSubstr("unknown space lab"));
  EXPECT_THAT(with("width", "100000"), HasSubstr("not between 1 and 64"));
  EXPECT_THAT(with("method", "gan"), HasSubstr("for the method gan, not blend"));
  EXPECT_THAT(error_with({.name = "blend", .weights = vectors_.path, .presets = "tfdcs"}),
              HasSubstr("are for the presets tds, not tfdcs"));
  EXPECT_THAT(error_with({.name = "blend", .presets = "td"}), HasSubstr("choose tfdcs or tds"));
  store("half", ByteSpan(vectors_.file).first(vectors_.file.size() / 2));
  EXPECT_THAT(error_with({.name = "blend", .weights = "half"}), HasSubstr("half: the weights are truncated"));
}

}  // namespace
}  // namespace evenlight
