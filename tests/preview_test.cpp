#include "support.h"

namespace evenlight {
namespace {

TEST(Shrink, AveragesInLinearLight) {
  const Image stripes =
      paint(600, 40, [](double x, double) { return kOnes * (static_cast<int>(x * 600) % 2); });
  const Image small = shrink(stripes, 300);
  EXPECT_EQ(small.width, 300);
  EXPECT_EQ(small.height, 20);
  for (const int x : {0, 255, 256, 299}) EXPECT_NEAR(linear_at(small, x, 7)[1], 0.5, 0.01);
}

TEST(Shrink, LeavesASmallPictureAsItIs) {
  const Image image = room();
  EXPECT_EQ(largest_difference(shrink(image, 1000), image), 0);
}

TEST(Shrink, KeepsTheColoursOfTransparentPixelsOut) {
  const Image image =
      paint(2, 1, [](double x, double) { return Vec3{1 - std::round(x), std::round(x), 0}; }, Sample::kU8, 4);
  image.row(0)[7] = 0;
  const Image small = shrink(image, 1);
  EXPECT_THAT(Bytes(small.row(0), small.row(1)), testing::ElementsAre(255, 0, 0, 128));
}

TEST(Shrink, GivesAPreviewOfTheCorrectedPicture) {
  Image raw = room(500, 330, Sample::kF32);
  raw.space = ColourSpace::linear_rec2020();
  raw.is_raw = true;
  raw.orientation = 6;
  const Light light = random_light(4, 3, 1, 0.2F);
  const Image preview = to_srgb(applied(light, shrink(raw, 170)));
  EXPECT_EQ(preview.height, 170);
  EXPECT_LT(mean_difference(preview, to_srgb(shrink(applied(light, raw), 170))), 0.3);
}

TEST(Shrink, TakesGreyAndThinPictures) {
  const Image small = shrink(room(900, 1, Sample::kU16, 1), 10);
  EXPECT_EQ(std::tuple(small.width, small.height, small.channels), std::tuple(10, 1, 3));
  EXPECT_THAT(error_of([] { shrink(room(), 0); }), HasSubstr("one pixel"));
}

}  // namespace
}  // namespace evenlight
