#include "network_support.h"

namespace evenlight {
namespace {

constexpr Vec3 kLamp{0.9, 0.6, 0.3};
constexpr double kInfinity = HUGE_VAL;

// In linear sRGB.
Vec3 light_in(const ImageView& picture, const MethodOptions& options) {
  return kWideToSrgb * Estimator(options).estimate(picture).colour_at(0.5, 0.5, 0);
}

Image lit(const std::function<Vec3(double, double)>& surface) {
  return paint(64, 48, [&](double x, double y) { return surface(x, y) * kLamp; }, Sample::kU16);
}

TEST(Classic, EachFindsTheLightOnGreySurfaces) {
  const Image picture = lit([](double x, double y) { return kOnes * wall(x, y)[0]; });
  for (const char* name :
       {"grey-world", "white-patch", "shades-of-grey", "grey-edge", "grey-edge-2", "greyness-index"})
    EXPECT_LT(angle(light_in(picture, {.name = name}), kLamp), 0.05) << name;
}

TEST(Classic, NormsOfTwoSurfacesAreExact) {
  const Vec3 a{0.8, 0.2, 0.4};
  const Vec3 b{0.1, 0.6, 0.3};
  const Image picture = lit([&](double x, double /*y*/) { return x < 0.25 ? a : b; });
  const auto norm = [&](double p) {
    Vec3 result{};
    for (int c = 0; c < 3; ++c)
      result[c] = std::pow(0.25 * std::pow(a[c], p) + 0.75 * std::pow(b[c], p), 1 / p);
    return result * kLamp;
  };
  EXPECT_LT(angle(light_in(picture, {.name = "grey-world"}), norm(1)), 0.02);
  EXPECT_LT(angle(light_in(picture, {.name = "shades-of-grey"}), norm(6)), 0.02);
  EXPECT_LT(angle(light_in(picture, {.name = "grey-world", .norm = 2}), norm(2)), 0.02);
  for (const MethodOptions& options :
       {MethodOptions{.name = "white-patch"}, {.name = "grey-world", .norm = kInfinity}})
    EXPECT_LT(angle(light_in(picture, options), Vec3{0.8, 0.6, 0.4} * kLamp), 0.02);
  // The only edge is the step from one to the other.
  for (const char* name : {"grey-edge", "grey-edge-2"})
    EXPECT_LT(angle(light_in(picture, {.name = name}), Vec3{0.7, 0.4, 0.1} * kLamp), 0.05) << name;
}

TEST(Classic, SecondOrderIsBlindToARamp) {
  const Image picture = lit([](double x, double y) {
    return Vec3{0.1 + 0.5 * x, 0.1, 0.1} + kOnes * (std::abs(y - 0.5) < 0.1 ? 0.03 : 0);
  });
  EXPECT_GT(angle(light_in(picture, {.name = "grey-edge"}), kLamp), 5);
  EXPECT_LT(angle(light_in(picture, {.name = "grey-edge-2", .sigma = 0}), kLamp), 0.5);
}

TEST(Classic, GreynessIndexFindsTheOneGreyThing) {
  const Image picture = lit([](double x, double y) {
    const double grain = 0.1 * std::sin(9000 * x * y);
    return x > 0.7 && y > 0.6 ? kOnes * (0.4 + grain) : Vec3{0.2 + grain, 0.7, 0.3 - grain};
  });
  EXPECT_LT(angle(light_in(picture, {.name = "greyness-index"}), kLamp), 0.1);
  EXPECT_GT(angle(light_in(picture, {.name = "grey-world"}), kLamp), 10);
}

TEST(Classic, ClippedAndMaskedPixelsAndTheirEdgesDoNotCount) {
  const Image picture = paint(
      64, 48,
      [](double x, double y) {
        if (y > 0.7 && std::abs(x - 0.5) > 0.3) return x < 0.5 ? Vec3{1, 1, 0.2} : Vec3{};
        return kLamp * wall(x, y)[0];
      },
      Sample::kU16);
  for (const char* name : {"grey-world", "white-patch", "grey-edge", "grey-edge-2"})
    EXPECT_LT(angle(light_in(picture, {.name = name}), kLamp), 0.05) << name;
}

TEST(Classic, RawChannelsCountUntilTheSensorSaturates) {
  Image raw(32, 32, 3, Sample::kF32);
  for (int i = 0; i < 32 * 32; ++i) {
    const Vec3 pixel = i < 512 ? Vec3{1.6, 0.5, 0.3} : i < 768 ? Vec3{0.2, 0.4, 0.3} : Vec3{2, 0.1, 0.1};
    std::copy(pixel.begin(), pixel.end(), raw.row<float>(0) + 3 * i);
  }
  raw.space = ColourSpace::linear_srgb();
  raw.is_raw = true;
  raw.headroom = {2, 1, 1.5};
  EXPECT_LT(angle(light_in(raw, {.name = "grey-world"}), {3.4, 1.4, 0.9}), 0.01);
}

TEST(Classic, NoneLeavesThePictureAsShot) {
  EXPECT_EQ(largest_difference(corrected(room(), {.name = "none"}), room()), 0);
  Image raw = room(32, 32, Sample::kF32);
  raw.is_raw = true;
  raw.as_shot = kSrgbToWide * kLamp;
  EXPECT_LT(angle(light_in(raw, {.name = "none"}), kLamp), 1e-3);
}

TEST(Methods, LeavePicturesWithoutEvidenceAlone) {
  for (const MethodOptions& options : expand({.name = "all"})) {
    const Estimator estimator(options);
    for (const Image& picture :
         {room(1, 1), room(200, 2), paint(32, 32, [](double x, double) { return kOnes * x; })})
      EXPECT_TRUE(estimator.estimate(picture).is_white()) << options.name;
  }
}

TEST(Methods, RefuseOptionsThatAreNotTheirs) {
  EXPECT_THAT(error_with({.name = "gray-world"}), HasSubstr("choose from field, blend, gan, grey-world"));
  EXPECT_THAT(error_with({.consensus = "mean"}), HasSubstr("the method field takes no consensus"));
  EXPECT_THAT(error_with({.name = "grey-world", .norm = 0.5}), HasSubstr("not between 1 and inf"));
  EXPECT_THAT(error_with({.name = "grey-edge", .sigma = NAN}), HasSubstr("between 0 and 32"));
  EXPECT_THAT(error_of([] { expand({.name = "all", .weights = "w"}); }), HasSubstr("one method"));
}

TEST(Methods, ExpandGivesEachItsOwnOptions) {
  const std::vector<MethodOptions> each =
      expand({.name = "gan,grey-edge", .consensus = "mean,learned", .selector = "s", .norm = 3});
  ASSERT_EQ(each.size(), 3);
  EXPECT_EQ(each[0].consensus + each[0].selector.string(), "mean");
  EXPECT_EQ(each[1].consensus + each[1].selector.string(), "learneds");
  EXPECT_EQ(each[1].norm, std::nullopt);
  EXPECT_EQ(each[2].norm, 3);
  EXPECT_EQ(expand({.name = "all", .consensus = "all"}).size(), methods().size() + consensuses().size() - 1);
}

}  // namespace
}  // namespace evenlight
