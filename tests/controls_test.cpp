#include "support.h"

namespace evenlight {
namespace {

constexpr Vec3 kWarmLamp{1.3, 0.9, 0.5};
constexpr Vec3 kSky{0.8, 0.95, 1.25};

// A grey wall, under a lamp on the left and the sky on the right.
Image halves(const Vec3& tinge = kOnes) {
  return paint(
      96, 64, [&](double x, double) { return x < 0.5 ? kWarmLamp * tinge * 0.3 : kSky * 0.3; }, Sample::kU16);
}

Light true_light() {
  std::vector<Light::Cell> cells(8, Light::uniform(kSrgbToWide * kSky).cells()[0]);
  std::fill_n(cells.begin(), 4, Light::uniform(kSrgbToWide * kWarmLamp).cells()[0]);
  return {8, 1, cells};
}

struct Sides {
  Vec3 left, right;
};

Sides with(const Controls& controls, const Image& image = halves()) {
  const Image result = applied(adjust(true_light(), image, controls), image);
  return {linear_at(result, 12, 50), linear_at(result, 84, 50)};
}

double warmth(const Vec3& colour) { return std::log(colour[0] / colour[2]); }

TEST(Controls, StrengthRunsFromAsShotToPastNeutral) {
  EXPECT_TRUE(adjust(true_light(), halves(), {.strength = 0}).is_white());
  EXPECT_NEAR(warmth(with({.strength = 0.5}).left), warmth(kWarmLamp) / 2, 0.03);
  EXPECT_LT(angle(with({}).left, kOnes), 0.1);
  EXPECT_LT(warmth(with({.strength = 1.5}).left), -0.3);
}

TEST(Controls, LocalZeroIsOneCorrection) {
  const Light light = adjust(true_light(), halves(), {.local = 0});
  EXPECT_EQ(light.at(0, 0), light.at(1, 1));
  const auto [left, right] = with({.local = 0.5});
  EXPECT_NEAR(warmth(left) - warmth(right), (warmth(kWarmLamp) - warmth(kSky)) / 2, 0.05);
}

TEST(Controls, WarmthStaysByTheLampOnly) {
  const auto [left, right] = with({.keep_warmth = 0.4});
  EXPECT_NEAR(warmth(left), 0.4 * warmth(kWarmLamp), 0.08);
  EXPECT_LT(angle(right, kOnes), 0.1);
}

TEST(Controls, TemperatureWarmsAndTintAddsMagenta) {
  EXPECT_GT(warmth(with({.temperature = 1000}).right), 0.1);
  EXPECT_LT(warmth(with({.temperature = -1000}).right), -0.1);
  const Vec3 colour = with({.tint = 30}).right;
  EXPECT_LT(colour[1], 0.95 * std::min(colour[0], colour[2]));
}

TEST(Controls, ANeutralSpotActsUnderItsOwnLight) {
  const Image image = halves({1, 1.15, 0.9});
  EXPECT_GT(angle(with({}, image).left, kOnes), 3);
  const auto [left, right] = with({.neutral = {{20, 8}}}, image);
  EXPECT_LT(angle(left, kOnes), 0.3);
  EXPECT_LT(angle(right, kOnes), 0.5);
}

TEST(Controls, SpotsThatShowNoLightAreRefused) {
  const Image image = paint(96, 64, [](double x, double y) {
    return kWarmLamp * (x + y < 0.4 ? 0 : x + y > 1.6 ? 9 : 0.3);
  });
  const auto error = [&](const Spot& spot) {
    return error_of([&] { adjust({}, image, {.neutral = {spot}}); });
  };
  EXPECT_THAT(error({96, 3}), HasSubstr("outside"));
  EXPECT_THAT(error({2, 2}), HasSubstr("black"));
  EXPECT_THAT(error({1, 1, true}), HasSubstr("blown"));
}

TEST(Controls, AMaskProtectsAtAnySize) {
  for (const int width : {24, 96, 300}) {
    const Image mask = paint(
        width, width * 2 / 3, [](double x, double) { return kOnes * (x < 0.25 ? 1 : 0); }, Sample::kU8, 1);
    const auto [left, right] = with({.protect = mask});
    EXPECT_EQ(left, linear_at(halves(), 12, 50));
    EXPECT_LT(angle(right, kOnes), 0.1);
  }
  EXPECT_THAT(error_of([] { with({.protect = Image(64, 96)}); }), HasSubstr("shape"));
}

TEST(Controls, ValuesOutOfRangeAreRefused) {
  for (const auto& [name, value] : std::vector<std::pair<const char*, const char*>>{{"strength", "3"},
                                                                                    {"strength", "nan"},
                                                                                    {"local", "-1"},
                                                                                    {"tint", "1e9"},
                                                                                    {"temperature", "warm"},
                                                                                    {"neutral", "5"},
                                                                                    {"neutral", "5%,5"},
                                                                                    {"neutral", "-1,4"},
                                                                                    {"quality", "0"},
                                                                                    {"format", "heic"}}) {
    Settings settings;
    EXPECT_THROW(settings.set(name, value), Error) << name << ' ' << value;
  }
}

class LightFiles : public InFolder {};

TEST_F(LightFiles, MeasureOnceAndApplyAtAnySizeAndExposure) {
  Photo(room()).save("a.png");
  Photo(paint(
            192, 128, [](double x, double y) { return lit_wall(x, y) / 4; }, Sample::kU16))
      .save("dark.png");
  must("evenlight estimate a.png --save a.light; evenlight correct a.png dark.png -o out --light a.light");
  const Image result = Photo::open("out/a.png").image();
  EXPECT_EQ(largest_difference(result, corrected(room())), 0);
  for (const int x : {0, 24, 48, 88})
    EXPECT_LT(angle(linear_at(Photo::open("out/dark.png").image(), 2 * x, 32), linear_at(result, x, 16)), 1);
}

// Files of a released version must open for ever: add to this test, and never change it.
TEST_F(LightFiles, VersionOneOpens) {
  const std::string header = R"({"__metadata__":{"format":"evenlight-light","source":"raw","version":"1"},)"
                             R"("cells":{"data_offsets":[0,48],"dtype":"F32","shape":[1,2,6]}})";
  Bytes file;
  append_number(file, 8, header.size(), Endian::kLittle);
  append(file, bytes_of(header));
  for (int i = 0; i < 12; ++i) append_number(file, 4, i == 7 ? 0x3F000000 : 0, Endian::kLittle);
  const LightFile opened = LightFile::parse(file);
  EXPECT_TRUE(opened.of_raw);
  EXPECT_EQ(opened.light.width(), 2);
  EXPECT_EQ(opened.light.cells()[1], (Light::Cell{0, 0.5, 0, 0, 0, 0}));

  file[text_of(file).find("\"1\"") + 1] = '9';
  EXPECT_THAT(error_of([&] { LightFile::parse(file); }), HasSubstr("version 9"));
  file.pop_back();
  EXPECT_THAT(error_of([&] { LightFile::parse(file); }), HasSubstr("damaged"));
}

}  // namespace
}  // namespace evenlight
