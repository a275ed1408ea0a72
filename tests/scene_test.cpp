#include "image/scene.h"

#include <cstring>

#include "support.h"

namespace evenlight {
namespace {

Image pasted(const Image& picture, Image canvas, int left, int top) {
  for (int y = 0; y < picture.height; ++y)
    std::memcpy(canvas.row(top + y) + left * canvas.pixel_bytes(), picture.row(y), picture.row_bytes());
  return canvas;
}

Image flat(int width, int height, double grey) {
  return paint(width, height, [&](double /*x*/, double /*y*/) { return kOnes * grey; });
}

TEST(Scene, LeavesPicturesWithoutEvidenceUnchanged) {
  const Image black_and_white = paint(96, 64, [](double x, double y) { return kOnes * wall(x, y)[0]; });
  for (const MethodInfo& method : methods()) {
    const Estimator estimator({.name = method.name});
    for (const Image& image : {black_and_white, flat(64, 64, 0.2), flat(64, 64, 0), room(1, 1), room(500, 3),
                               room(20, 2000), room(64, 64, Sample::kU8, 2)}) {
      EXPECT_TRUE(estimator.estimate(image).is_white()) << method.name << ' ' << image.width;
    }
  }
}

TEST(Scene, FindsTheCastOfADarkPicture) {
  EXPECT_TRUE(Scene(paint(96, 64, [](double x, double y) { return lit_wall(x, y) * 0.004; })).shows_light());
}

TEST(Scene, BarsNeitherSteerNorChange) {
  for (const double grey : {0., 0.005, 0.05, 1.}) {
    for (const auto& [left, top] : {std::pair{0, 24}, {40, 0}, {16, 8}}) {
      const auto framed = [&, left = left, top = top](const Image& picture) {
        return pasted(picture, flat(96 + 2 * left, 64 + 2 * top, grey), left, top);
      };
      EXPECT_EQ(largest_difference(corrected(framed(room())), framed(corrected(room()))), 0)
          << grey << ' ' << left;
    }
  }
}

TEST(Scene, APlainBackdropIsNoBorder) {
  const Image ball = paint(96, 96, [](double x, double y) {
    return std::hypot(x - 0.5, y - 0.5) < 0.35 ? lit_wall(x, y) : kOnes * 0.7;
  });
  EXPECT_FALSE(find_frame(ball).has_bars);
}

TEST(Scene, TransparentPixelsDoNotSteer) {
  const auto hiding = [](std::uint8_t red) {
    Image canvas(160, 100, 4);
    pasted(room(96, 64, Sample::kU8, 4), canvas, 8, 16);
    for (int i = 0; i < 160 * 100; ++i) {
      if (std::hypot(i % 160 - 50, i / 160 - 50) < 12) canvas.row(0)[4 * i + 3] = 0;
      if (canvas.row(0)[4 * i + 3] == 0) canvas.row(0)[4 * i] = red;
    }
    return canvas;
  };
  EXPECT_EQ(find_frame(hiding(0)).content, (Rect{8, 16, 96, 64}));
  EXPECT_EQ(Estimator().estimate(hiding(0)).cells(), Estimator().estimate(hiding(255)).cells());
}

TEST(Scene, EveryOrientationGivesTheSamePicture) {
  using Pixel = std::array<std::uint16_t, 3>;
  const auto laid = [](const Image& image, int orientation) {
    const auto grid = as_stored(
        Grid(image.width, image.height, std::vector(image.row<Pixel>(0), image.row<Pixel>(image.height))),
        orientation);
    return Image::copy_of({.data = grid.values.data(),
                           .width = grid.width,
                           .height = grid.height,
                           .sample = Sample::kU16,
                           .orientation = orientation});
  };
  const Image image = room(96, 64, Sample::kU16);
  const Image expected = corrected(image);
  for (int orientation = 2; orientation <= 8; ++orientation) {
    EXPECT_LT(largest_difference(corrected(laid(image, orientation)), laid(expected, orientation)), 0.05)
        << orientation;
  }
  // In a picture stored with orientation 6, the top left corner lies at the bottom left.
  EXPECT_EQ(stored_place(0, 0, 4, 3, 6), std::pair(0, 2));
  EXPECT_EQ(stored_place(0, 0, 4, 3, 8), std::pair(3, 0));
  EXPECT_EQ(stored_place(0, 0, 4, 3, 7), std::pair(3, 2));
}

TEST(Scene, FineStripesAverageToGrey) {
  Image image(4352, 64);
  for (int i = 0; i < 4352 * 64; ++i) std::memset(image.row(0) + 3 * i, i % 2 * 255, 3);
  const Thumbnail thumbnail = make_thumbnail(image, {0, 0, 4352, 64}, 64, 1);
  for (const Average& cell : thumbnail.values) EXPECT_NEAR(cell.colour[1], 0.5, 0.15);
}

TEST(Thumbnail, OfRawDataKeepsHeadroomUntilTheSensorSaturates) {
  const std::array<float, 6> pixels{1.5F, 0.5F, 0.25F, 2.4F, 1, 1.2F};
  const ImageView raw{.data = pixels.data(),
                      .width = 2,
                      .height = 1,
                      .sample = Sample::kF32,
                      .space = ColourSpace::linear_rec2020(),
                      .is_raw = true,
                      .headroom = {2.4F, 1, 1.4F}};
  const Thumbnail thumbnail = make_thumbnail(raw, {0, 0, 2, 1}, 2, 1);
  EXPECT_NEAR(thumbnail(0, 0).colour[0], 1.5, 1e-6);
  EXPECT_LT(angle(thumbnail(1, 0).colour, kOnes), 1e-3);
}

}  // namespace
}  // namespace evenlight
