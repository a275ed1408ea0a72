#include "image/scene.h"

#include <cstring>
#include <random>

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

TEST(Scene, AGrainyOrColouredBorderIsFoundAllRound) {
  std::mt19937 random(1);
  for (const Vec3& paper : {kOnes * 0.85, Vec3{0.8, 0.7, 0.5}}) {
    const Image scan = paint(300, 220, [&](double /*x*/, double /*y*/) {
      return paper * std::normal_distribution(1., 0.05)(random);
    });
    EXPECT_EQ(find_frame(pasted(room(240, 160), scan, 33, 27)).content, (Rect{33, 27, 240, 160}));
  }
  const Image sky_and_sea = pasted(
      room(96, 40), paint(96, 64, [](double /*x*/, double /*y*/) { return Vec3{0.2, 0.4, 0.8}; }), 0, 12);
  EXPECT_FALSE(find_frame(sky_and_sea).has_bars);
}

TEST(Scene, AHeavyVignetteIsNoLetterbox) {
  const Image dark_corners = paint(300, 200, [](double x, double y) {
    return lit_wall(x, y) * std::pow(std::max(0., 1 - 2.3 * std::hypot(x - 0.5, y - 0.5)), 3);
  });
  EXPECT_FALSE(find_frame(dark_corners).has_bars);
}

TEST(Scene, TonedPicturesAndGraphicsAreLeftAsTheyAre) {
  const auto shade = [](double x, double y) { return luminance(wall(x, y)) * (0.2 + 1.5 * x); };
  const Image sepia = paint(300, 200, [&](double x, double y) {
    return Vec3{std::pow(shade(x, y), 0.8), shade(x, y), std::pow(shade(x, y), 1.4)};
  });
  const Image chart = paint(300, 200, [](double x, double y) {
    return y < 0.1 ? Vec3{0.5, 0.3, 0} : std::fmod(x * 37, 1) < 0.1 ? kOnes * y : Vec3{1, 0.9, 0.7};
  });
  for (const Image& picture : {sepia, chart}) {
    EXPECT_TRUE(Estimator().estimate(picture).is_white());
    EXPECT_FALSE(Estimator({.judge = false}).estimate(picture).is_white());
  }
}

TEST(Scene, ASmallSubjectInTheDarkIsNoTonedPicture) {
  const Image picture = paint(320, 320, [](double x, double y) {
    const Vec3 colour = y < 0.5 ? Vec3{1, 0.7, 0.4} : Vec3{1, 0.77, 0.5};
    return std::abs(y - 0.5) < 0.06 ? colour * x * x : Vec3{0.004, 0.003, 0.002};
  });
  EXPECT_TRUE(Estimator().estimate(picture).confidence());
}

TEST(Scene, APanoramasEdgesGetOneLight) {
  Image panorama = room(192, 96);
  const auto seam = [&] {
    const Light light = Estimator().estimate(panorama);
    return angle(light.colour_at(0, 0.5, 0), light.colour_at(1, 0.5, 0));
  };
  EXPECT_GT(seam(), 5);
  panorama.wraps = true;
  EXPECT_LT(seam(), 0.01);
}

TEST(Scene, LinearFloatsGiveTheSameColoursAtAnyScale) {
  for (const double exposure : {0.7, 2.}) {  // the second clips
    const auto at_scale = [&](float scale) {
      Image image(96, 64, 3, Sample::kF32);
      image.space = ColourSpace::linear_srgb();
      image.clip = INFINITY;
      for (int i = 0; i < 96 * 64 * 3; ++i) {
        const int row = i / 3 / 96;
        image.row<float>(0)[i] =
            scale * static_cast<float>(std::min(exposure * lit_wall(i / 3 % 96 / 96., row / 64.)[i % 3], 1.));
      }
      const Image result = corrected(image);
      for (float& value : std::span(result.row<float>(0), result.row<float>(64))) value /= scale;
      return result;
    };
    for (const float scale : {0.01F, 16.F, 4000.F})
      EXPECT_LT(largest_difference(at_scale(scale), at_scale(1)), 0.05) << scale;
  }
}

TEST(Scene, WithoutEdgesGreyEdgeLeavesThePictureAlone) {
  const Image tan = paint(96, 64, [](double /*x*/, double y) { return Vec3{0.4, 0.2 + 0.01 * y, 0.14}; });
  for (const char* name : {"grey-edge", "grey-edge-2"})
    EXPECT_TRUE(Estimator({.name = name}).estimate(tan).is_white());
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
