#include <hwy/targets.h>

#include <cstring>
#include <random>

#include "colour/icc.h"
#include "colour/transfer.h"
#include "image/colour_space.h"
#include "image/samples.h"
#include "image/scene.h"
#include "light/relight.h"
#include "support.h"

namespace evenlight {
namespace {

// The steps of relight.h, plainly and in double precision. Returns linear values.
Vec3 reference(const Light& light, const Scene& scene, int x, int y) {
  const ImageView& image = scene.image();
  const Profile& profile = profile_of(image);
  Vec3 in = codes_at(image, x, y);
  for (int c = 0; c < 3; ++c) in[c] = profile.curve(c).to_linear(in[c]);
  const Vec3 wide = profile.to_wide() * in;
  const double level = luminance(wide);
  if (level == 0) return in;
  const Vec3 relit =
      wide / light.colour_at((x + 0.5) / image.width, (y + 0.5) / image.height, scene.brightness(wide));
  const Vec3 grey = kOnes * level;
  Vec3 chroma = inverse(profile.to_wide()) * relit * (level / luminance(relit)) - grey;

  const Vec3 own = in - grey;
  const double t = std::clamp((std::ranges::max(in) - kNearlyClipped) / (kClipped - kNearlyClipped), 0., 1.);
  const Vec3 held = own * std::clamp(dot(chroma, own) / (dot(own, own) + 1e-12), 0., 1.);
  chroma = chroma + (held - chroma) * (t * t * (3 - 2 * t));

  double share = 1;
  for (const double c : chroma) share = c == 0 ? share : std::min(share, (c > 0 ? 1 - level : -level) / c);
  return grey + chroma * share;
}

Image noise(int width, int height, Sample sample) {
  std::mt19937 random(1);
  const auto value = [&] {
    return srgb_to_linear(std::clamp(std::uniform_real_distribution(-0.05, 1.05)(random), 0., 1.));
  };
  return paint(
      width, height,
      [&](double x, double y) {
        return y < 0.7 ? Vec3{value(), value(), value()} : kOnes * srgb_to_linear(x);
      },
      sample);
}

class EachInstructionSet : public testing::Test {
 protected:
  ~EachInstructionSet() override { hwy::SetSupportedTargetsForTest(0); }

  static void expect_reference(const Image& image, double codes,
                               const std::function<double(double)>& to_code) {
    const Light light = random_light(7, 5, 2);
    const Scene scene(image);
    std::vector<Vec3> expected(static_cast<std::size_t>(image.width) * image.height);
    for (int i = 0; i < std::ssize(expected); ++i)
      expected[i] = reference(light, scene, i % image.width, i / image.width);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const Image out = applied(light, image);
      double worst = 0;
      for (int i = 0; i < std::ssize(expected); ++i) {
        const Vec3 found = codes_at(out, i % image.width, i / image.width);
        for (int c = 0; c < 3; ++c) {
          const double code = to_code(std::clamp(expected[i][c], 0., 1.));
          worst = std::max(worst, std::abs(std::round(found[c] * codes) - std::round(code * codes)));
        }
      }
      EXPECT_LE(worst, 1) << hwy::TargetName(target);
    }
  }
};

TEST_F(EachInstructionSet, EightBitsAreWithinOneCodeOfTheReference) {
  expect_reference(noise(301, 101, Sample::kU8), 255, linear_to_srgb);
}
TEST_F(EachInstructionSet, SixteenBitsAreWithinOneCodeOfTheReference) {
  expect_reference(noise(301, 101, Sample::kU16), 65535, linear_to_srgb);
}
TEST_F(EachInstructionSet, FloatsMatchTheReference) {
  expect_reference(noise(301, 40, Sample::kF32), 65535, linear_to_srgb);
}

TEST_F(EachInstructionSet, AdobeRgbIsWithinOneCodeOfTheReference) {
  Image image = noise(301, 40, Sample::kU8);
  image.space = ColourSpace::from_icc(adobe_rgb_icc());
  expect_reference(image, 255, [](double value) { return std::pow(value, 256. / 563); });
}

TEST_F(EachInstructionSet, MovesNoCodeWhereTheLightIsWhite) {
  const Light nearly_white(3, 1, {{}, {}, {1e-9F}});
  for (const Sample sample : {Sample::kU8, Sample::kU16}) {
    const Image image = noise(512, 64, sample);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(largest_difference(applied(nearly_white, image), image), 0) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Apply, KeepsLuminance) {
  const Image image = noise(64, 64, Sample::kU16);
  const Image out = applied(random_light(4, 4, 3, 1), image);
  for (int i = 0; i < 64 * 64; ++i) {
    ASSERT_NEAR(dot(kSrgbToXyz[1], linear_at(out, i % 64, i / 64)),
                dot(kSrgbToXyz[1], linear_at(image, i % 64, i / 64)), 1e-4);
  }
}

// A grey wall that brightens until one, two and then all channels clip.
TEST(Apply, KeepsNoiseOutsideTheGamutDark) {
  Image image = room(32, 32, Sample::kF32);
  image.space = ColourSpace::linear_rec2020();
  image.is_raw = true;
  std::copy_n(std::array{0.01F, -0.003F, 0.01F}.begin(), 3, image.row<float>(0));
  EXPECT_LT(std::ranges::max(codes_at(applied(Light::uniform({2, 1, 0.9}), image), 0, 0)), 0.03);
}

TEST(Apply, LeavesNoRimAroundBlownHighlights) {
  for (const Vec3& lamp : {Vec3{1, 0.55, 0.2}, Vec3{0.45, 0.65, 1}, Vec3{0.7, 1, 0.6}}) {
    const Image image = paint(2000, 1, [&](double x, double /*y*/) { return lamp * (6 * x); }, Sample::kU16);
    const Image out = applied(Light::uniform(kSrgbToWide * lamp), image);
    for (int x = 20; x < image.width; ++x) {
      ASSERT_LT(angle(codes_at(out, x, 0), kOnes), 0.5) << x;
      ASSERT_NEAR(codes_at(out, x, 0)[1], codes_at(out, x - 1, 0)[1], 0.01) << x;
    }
    EXPECT_EQ(codes_at(out, image.width - 1, 0), kOnes);
  }
}

TEST(Apply, DithersSkiesSoThatTheyDoNotBand) {
  const auto sky = [](double /*x*/, double /*y*/) {
    return Vec3{srgb_to_linear(100 / 255.), srgb_to_linear(140 / 255.), srgb_to_linear(200 / 255.)};
  };
  const Light drift(2, 1, {{}, {0.08F, -0.08F}});
  const Image out = applied(drift, paint(1024, 8, sky));
  const Image exact = applied(drift, paint(1024, 8, sky, Sample::kU16));
  for (int left = 0; left < 1024; left += 8) {
    double error = 0;
    for (int i = 0; i < 64; ++i)
      error += codes_at(out, left + i % 8, i / 8)[2] - codes_at(exact, left + i % 8, i / 8)[2];
    ASSERT_LT(std::abs(error) * 255 / 64, 0.25);  // plain rounding reaches 0.5
  }
}

TEST(Apply, TakesAnyLayout) {
  const Light light = random_light(3, 3, 4);
  const Image plain = room(70, 40);
  const Image expected = applied(light, plain);
  for (const int channels : {3, 4, 6}) {
    Image wide(80, 40, channels);
    std::memset(wide.row(0), 77, wide.row_bytes() * 40);
    for (int i = 0; i < 70 * 40 * 3; ++i)
      wide.row(39 - i / 210)[i % 210 / 3 * channels + 2 - i % 3] = plain.row(0)[i];
    const ImageView view{.data = wide.row(39),
                         .width = 70,
                         .height = 40,
                         .channels = channels,
                         .stride = -wide.row_bytes(),
                         .bgr = true,
                         .alpha = Alpha::kOther};
    const Image out = applied(light, view);
    for (int i = 0; i < 70 * 40 * channels; ++i) {
      const int c = i % channels;
      ASSERT_EQ(out.row(0)[i], c < 3 ? expected.row(0)[i / channels * 3 + 2 - c] : 77);
    }
  }
}

TEST(Apply, TreatsPremultipliedAlphaAsStraight) {
  const Image straight = room(64, 40, Sample::kU16, 4);
  Image premultiplied = Image::copy_of(straight);
  premultiplied.alpha = Alpha::kPremultiplied;
  for (int i = 0; i < 64 * 40 * 4; ++i) premultiplied.row<std::uint16_t>(0)[i] /= 2;
  const Image a = corrected(straight);
  const Image b = corrected(premultiplied);
  for (int i = 0; i < 64 * 40 * 4; ++i)
    ASSERT_NEAR(a.row<std::uint16_t>(0)[i] / 2., b.row<std::uint16_t>(0)[i], 8);
}

TEST(Apply, RefusesViewsThatMakeNoSense) {
  const Image image = room();
  const auto error = [&](const std::function<void(ImageView&)>& edit) {
    ImageView view = image;
    edit(view);
    return error_of([&] { apply(Light(), view, image.row(0)); });
  };
  EXPECT_THAT(error([](ImageView& v) { v.data = nullptr; }), HasSubstr("no pixels"));
  EXPECT_THAT(error([](ImageView& v) { v.stride = 5; }), HasSubstr("stride"));
  EXPECT_THAT(error([](ImageView& v) { v.orientation = 9; }), HasSubstr("orientation"));
  EXPECT_THAT(error([](ImageView& v) { v.width = v.height = 30000; }), HasSubstr("500 megapixels"));
}

}  // namespace
}  // namespace evenlight
