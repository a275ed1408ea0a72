// What holds for any input. The seeds are fixed, so a failure can be repeated.
#include <random>

#include "fuzz/parsers.h"
#include "support.h"

namespace evenlight {
namespace {

class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

 private:
  std::mt19937 random_;
};

Image any_picture(Dice& dice) {
  const auto sample = static_cast<Sample>(dice.below(3));
  const double exposure = std::exp2(dice.between(-12, 3));
  const Vec3 cast{dice.between(0, 1), dice.between(0, 1), dice.between(0, 1)};
  const int width = 1 + dice.below(80);
  const int height = 1 + dice.below(80);
  Image image = paint(
      width, height, [&](double x, double y) { return lit_wall(x, y) * cast * exposure; }, sample,
      1 + dice.below(5));
  image.orientation = 1 + dice.below(8);
  image.bgr = dice.below(2) == 0;
  image.alpha = static_cast<Alpha>(dice.below(3));
  if (sample == Sample::kF32) {
    image.space = ColourSpace::linear_srgb();
    image.is_raw = dice.below(2) == 0;
    for (const float odd : {-3.F, 0.F, 1e-40F, 50.F, 3e38F})
      image.row<float>(dice.below(height))[dice.below(width)] = odd;
  }
  return image;
}

class Property : public InFolder {};

TEST_F(Property, EveryMethodGivesFinitePixelsAndKeepsOtherChannels) {
  int seed = 0;
  for (const MethodInfo& method : methods()) {
    const Estimator estimator({.name = method.name});
    for (int round = 0; round < (method.name == "blend" ? 6 : 16); ++round) {
      Dice dice(++seed);
      const Image image = any_picture(dice);
      const Controls wild{.local = dice.between(0, 1),
                          .keep_warmth = dice.between(0, 1),
                          .strength = dice.between(0, 2),
                          .temperature = dice.between(-4000, 10000),
                          .tint = dice.between(-100, 100)};
      const Light light = adjust(estimator.estimate(image), image, round % 2 == 0 ? wild : Controls());
      const Image result = applied(light, image);
      ASSERT_TRUE(std::isfinite(largest_difference(result, image))) << method.name << ' ' << seed;
      const int colour_bytes = image.colours() * size_of(image.sample);
      for (int x = 0; x < image.width; ++x)
        ASSERT_TRUE(
            std::equal(image.at(x, 0) + colour_bytes, image.at(x + 1, 0), result.at(x, 0) + colour_bytes))
            << seed;
    }
  }
}

TEST_F(Property, LosslessFormatsGiveBackThePixels) {
  for (int seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    const Image image(1 + dice.below(300), 1 + dice.below(40), 1 + seed % 4,
                      static_cast<Sample>(dice.below(2)));
    std::generate(image.row(0), image.row(image.height), [&] { return dice.below(256); });
    for (const char* name : {"a.png", "a.tif"}) {
      Photo(image).save(name, {.overwrite = true});
      ASSERT_EQ(largest_difference(Photo::open(name).image(), image), 0) << name << ' ' << seed;
    }
  }
}

TEST_F(Property, ParsersTakeTheirSampleAndRefuseOrSurviveItsMutations) {
  for (const auto& entry : parsers()) {
    const Parser& parser = entry.second;
    const Bytes sample = parser.sample();
    ASSERT_EQ(error_of([&] { parser.parse(sample); }), "") << entry.first;
    for (int seed = 0; seed < 100; ++seed) {
      Dice dice(seed);
      Bytes bytes = sample;
      for (int i = 0; i <= seed % 4; ++i) bytes[dice.below(bytes.size())] = dice.below(256);
      if (seed % 5 == 0) bytes.resize(dice.below(bytes.size()));
      EXPECT_NO_THROW(error_of([&] { parser.parse(bytes); })) << entry.first << ' ' << seed;
    }
  }
}

}  // namespace
}  // namespace evenlight
