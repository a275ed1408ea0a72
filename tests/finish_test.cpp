// Brightening, mending one place, and sizing.
#include "evenlight/preview.h"
#include "support.h"

namespace evenlight {
namespace {

constexpr Vec3 kYellow{1.25, 1, 0.6};

Image finished(const Controls& controls, const Image& image) {
  return applied(adjust({}, image, controls), image);
}
double level_at(const Image& image, double x, double y) {
  return linear_at(image, static_cast<int>(x * image.width), static_cast<int>(y * image.height))[1];
}
double cast_at(const Image& image, double x, double y) {
  return angle(linear_at(image, static_cast<int>(x * image.width), static_cast<int>(y * image.height)),
               kOnes);
}

// Walls, with a black thing on the left, a red one below and a window's view on the right.
Image interior(double walls) {
  return paint(
      200, 100,
      [&](double x, double y) {
        if (x < 0.05) return kOnes * 0.001;
        if (x > 0.9) return kOnes * (y < 0.5 ? 0.7 : 0.95);
        return (y > 0.9 ? Vec3{0.6, 0.2, 0.2} : kOnes) * walls;
      },
      Sample::kU16);
}

TEST(Brighten, LiftsWallsAndKeepsBlacksHuesAndTheView) {
  const Image result = finished({.brighten = 1}, interior(0.1));
  EXPECT_NEAR(level_at(result, 0.5, 0.5), 0.46, 0.04);
  EXPECT_NEAR(level_at(result, 0.895, 0.5), level_at(result, 0.5, 0.5), 0.002);
  EXPECT_LT(level_at(result, 0.02, 0.5), 0.015);
  EXPECT_GT(level_at(result, 0.95, 0.8) - level_at(result, 0.95, 0.2), 0.1);
  EXPECT_LE(cast_at(result, 0.5, 0.95), cast_at(interior(0.1), 0.5, 0.95) + 0.1);
}

TEST(Brighten, LeavesNightAndWhatIsBrightAlready) {
  for (const double walls : {0.006, 0.45})
    EXPECT_LT(largest_difference(finished({.brighten = 1}, interior(walls)), interior(walls)), 1);
}

TEST(Brighten, LiftsAVeryDarkRoomButNotALowKeyPortrait) {
  const Image dark = finished({.brighten = 1}, interior(0.025));
  EXPECT_GT(level_at(dark, 0.5, 0.5), 0.25);
  EXPECT_LT(level_at(dark, 0.02, 0.5), 0.01);
  const Image portrait = paint(200, 100, [](double x, double y) {
    return std::hypot(x - 0.5, (y - 0.4) / 2) < 0.09 ? Vec3{0.55, 0.33, 0.25} : kOnes * 0.025;
  });
  EXPECT_LT(largest_difference(finished({.brighten = 1}, portrait), portrait), 4);
}

TEST(Brighten, TakesLeavesToBeDarkerThanWalls) {
  const Image hedge = paint(256, 256, [](double x, double y) {
    return Vec3{0.1, 0.16, 0.05} * std::exp(0.4 * std::sin(90 * x + 3 * std::sin(70 * y)));
  });
  EXPECT_LT(level_at(shrink(finished({.brighten = 1}, hedge), 1), 0.5, 0.5), 0.3);
}

TEST(Brighten, SparesWhatIsProtectedAlsoInALightFile) {
  const Image mask = paint(40, 20, [](double x, double y) { return kOnes * (x < 0.5 && y < 0.5 ? 1 : 0); });
  const Image image = interior(0.1);
  const Light light = adjust({}, image, {.protect = mask, .brighten = 1});
  for (const Light& each : {light, LightFile::parse(LightFile{light}.bytes()).light}) {
    const Image result = applied(each, image);
    EXPECT_EQ(level_at(result, 0.3, 0.3), level_at(image, 0.3, 0.3));
    EXPECT_NEAR(level_at(result, 0.3, 0.7), 0.46, 0.04);
    EXPECT_NEAR(level_at(result, 0.7, 0.3), 0.46, 0.04);
  }
}

TEST(Brighten, MatchedRawFilesAndTheirJpegsGetOneBrightness) {
  const auto raw = [](double exposure) {
    const Image scene = room(240, 160);
    Image image = paint(
        240, 160,
        [&](double x, double y) {
          return linear_at(scene, static_cast<int>(x * 240), static_cast<int>(y * 160)) * exposure;
        },
        Sample::kF32);
    image.is_raw = true;
    return image;
  };
  const std::vector pictures{raw(0.15), raw(0.25), to_srgb(raw(0.25))};
  std::vector<Shot> shots;
  shots.reserve(pictures.size());
  for (const Image& picture : pictures) shots.emplace_back(picture, Light());
  const std::vector<Match> matches = match(shots);
  std::vector<double> levels;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    ASSERT_EQ(matches[i].group, 1);
    const Image result = applied(adjust(matches[i].light, pictures[i], {.brighten = 1}), pictures[i]);
    levels.push_back(level_at(shrink(to_srgb(result), 1), 0.5, 0.5));
  }
  EXPECT_GT(levels[0], 0.3);
  EXPECT_NEAR(levels[1], levels[0], 0.03);
  EXPECT_NEAR(levels[2], levels[0], 0.03);
}

TEST(Brighten, GoesThroughALightFile) {
  const Light light = adjust({}, interior(0.1), {.brighten = 1});
  ASSERT_FALSE(light.tone().empty());
  EXPECT_EQ(LightFile::parse(LightFile{light}.bytes()).light.tone(), light.tone());
}

// A yellow room beyond a doorway on the left, and another on the far right.
Image doorway(int width = 300) {
  return paint(
      width, width * 2 / 3,
      [](double x, double y) {
        const bool is_far = (x > 0.1 && x < 0.35) || x > 0.85;
        return (is_far ? kYellow * 0.3 : kOnes * 0.5) * (1 - 0.2 * y);
      },
      Sample::kU16);
}

TEST(Mend, ASpotActsOnItsOwnSurface) {
  const Image result = finished({.neutral = {{0.2, 0.5, true}}}, doorway());
  EXPECT_LT(cast_at(result, 0.2, 0.5), 0.7);
  EXPECT_LT(cast_at(result, 0.3, 0.1), 1.5);
  EXPECT_LT(cast_at(result, 0.5, 0.5), 0.5);
  EXPECT_NEAR(cast_at(result, 0.95, 0.5), angle(kYellow, kOnes), 0.5);
}

TEST(Mend, ASpotOnAWallDoesNotRunAlongAFloorOfItsColour) {
  const Image image = paint(
      300, 200,
      [](double x, double y) { return y > 0.7 ? kYellow * 0.15 : (x > 0.7 ? kYellow : kOnes) * 0.5; },
      Sample::kU16);
  const Image result = finished({.neutral = {{0.85, 0.6, true}}}, image);
  EXPECT_LT(cast_at(result, 0.85, 0.05), 1);
  EXPECT_NEAR(cast_at(result, 0.25, 0.85), angle(kYellow, kOnes), 0.3);
  EXPECT_LT(cast_at(finished({.neutral = {{0.95, 0.85, true}}}, image), 0.05, 0.85), 1);
}

TEST(Mend, ACastOnMostWallsIsTakenFromTheWholeRoom) {
  const Image image =
      paint(300, 200, [](double x, double) { return kYellow * (x < 0.5 ? 0.5 : 0.15); }, Sample::kU16);
  EXPECT_LT(cast_at(finished({.neutral = {{0.1, 0.5, true}}}, image), 0.95, 0.5), 1);
}

TEST(Mend, TheCastOfAWholeRoomIsTakenEvenlyFromATanRug) {
  const Image image = paint(
      300, 200, [](double, double y) { return kYellow * (y < 0.7 ? kOnes * 0.5 : Vec3{0.35, 0.3, 0.2}); },
      Sample::kU16);
  const Image result = finished({.neutral = {{0.5, 0.3, true}}}, image);
  EXPECT_NEAR(cast_at(result, 0.5, 0.95), cast_at(result, 0.5, 0.75), 1);
  EXPECT_LT(cast_at(result, 0.5, 0.95), cast_at(image, 0.5, 0.95) - 8);
}

TEST(Mend, ASpotLeavesNoGreenWhereItsLightChangesHue) {
  const Image image = paint(
      300, 200, [](double x, double y) { return x < 0.3 ? Vec3{1.1 + 0.3 * y, 1, 0.5} * 0.3 : kOnes * 0.5; },
      Sample::kU16);
  const Image result = finished({.neutral = {{0.15, 0.7, true}}}, image);
  for (const double y : {0.3, 0.7, 0.95}) EXPECT_LT(cast_at(result, 0.15, y), 0.7) << y;
  EXPECT_LT(cast_at(result, 0.6, 0.3), 0.1);
}

TEST(Mend, AReachLimitsASpotOrSpreadsItOverThePhoto) {
  const Image near = finished({.neutral = {{0.2, 0.5, true, 0.08}}}, doorway());
  EXPECT_LT(cast_at(near, 0.2, 0.5), 1);
  EXPECT_NEAR(cast_at(near, 0.2, 0.05), angle(kYellow, kOnes), 0.5);
  const Image whole = finished({.neutral = {{0.2, 0.5, true, Spot::kWholePhoto}}}, doorway());
  EXPECT_LT(cast_at(whole, 0.95, 0.5), 0.5);
  EXPECT_GT(cast_at(whole, 0.5, 0.5), 8);
}

TEST(Mend, AStrokeStopsAtAnEdgeAtAnySize) {
  for (const int width : {150, 900}) {
    const auto brushed = [&](Stroke::Effect effect) {
      return finished({.brush = {{effect, 0.12, {{0.3, 0.2, true}, {0.3, 0.8, true}}}}}, doorway(width));
    };
    const Image neutral = brushed(Stroke::Effect::kNeutral);
    EXPECT_LT(cast_at(neutral, 0.3, 0.5), 1.5);
    EXPECT_LT(cast_at(neutral, 0.39, 0.5), 1);
    EXPECT_GT(cast_at(brushed(Stroke::Effect::kWarmer), 0.3, 0.5), angle(kYellow, kOnes) + 1);
    EXPECT_LT(cast_at(brushed(Stroke::Effect::kCooler), 0.3, 0.5), angle(kYellow, kOnes) - 1);
  }
}

TEST(Mend, AStrokeLeavesItsPlaceAsShot) {
  const Image image = doorway();
  const Controls controls{.brush = {{Stroke::Effect::kAsShot, 0.1, {{0.22, 0.5, true}}}}};
  const Image result = applied(adjust(Light::uniform({1.3, 1, 0.7}), image, controls), image);
  EXPECT_NEAR(cast_at(result, 0.22, 0.5), angle(kYellow, kOnes), 0.5);
  EXPECT_GT(cast_at(result, 0.6, 0.5), 8);
}

class Deliver : public InFolder {};

TEST_F(Deliver, ResizingAveragesLightAndNeverEnlarges) {
  Photo(paint(400, 200, [](double x, double) {
    return kOnes * (static_cast<int>(x * 400) % 2);
  })).save("lines.png");
  must(
      "evenlight correct lines.png -o small.png --resize 100 && evenlight correct lines.png -o same.png "
      "--resize 900");
  const Photo small = Photo::open("small.png");
  EXPECT_EQ(small.size(), std::pair(100, 50));
  EXPECT_NEAR(level_at(small.image(), 0.5, 0.5), 0.5, 0.01);
  EXPECT_EQ(load("same.png"), load("lines.png"));
}

TEST_F(Deliver, AJpegThatIsDecodedSmallGetsTheSameSpot) {
  Photo(doorway(1600)).save("large.jpg");
  must("evenlight correct large.jpg -o small.png --method none --resize 200 --neutral 320,500");
  const Photo small = Photo::open("small.png");
  EXPECT_EQ(small.size(), std::pair(200, 133));
  EXPECT_LT(cast_at(small.image(), 0.2, 0.5), 1);
}

TEST_F(Deliver, APhotoGoesFromMemoryToMemoryAsThroughFiles) {
  Photo(room()).save("room.png");
  must("evenlight correct room.png -o out.png");
  Photo photo = Photo::decode(load("room.png"));
  Corrector().correct(photo);
  EXPECT_EQ(largest_difference(Photo::decode(photo.encode()).image(), Photo::open("out.png").image()), 0);
}

}  // namespace
}  // namespace evenlight
