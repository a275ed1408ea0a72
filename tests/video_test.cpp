#include <random>

#include "support.h"
#include "video/motion.h"

namespace evenlight {
namespace {

constexpr int kFrameWidth = 192;
constexpr int kFrameHeight = 128;

// A window on a wall twice as wide, `left` pixels from its edge.
ImageView window(const Image& wide, int left) {
  ImageView view = wide;
  view.data = wide.at(left, 0);
  view.stride = wide.row_bytes();
  view.width = kFrameWidth;
  return view;
}

Image noisy(const ImageView& image, int seed) {
  Image result = Image::copy_of(image);
  std::minstd_rand random(seed + 1);
  for (std::uint8_t& code : std::span(result.row(0), result.row(result.height)))
    code = static_cast<std::uint8_t>(std::clamp(code + static_cast<int>(random() % 17) - 8, 0, 255));
  return result;
}

// The mean angle between two lights at the same things, when the picture has moved left by `shift`.
double change(const Light& before, const Light& after, double shift = 0) {
  double sum = 0;
  for (int i = 0; i < 64; ++i) {
    const double x = (i % 8 + 0.5) / 9;
    const double y = (i / 8 % 8 + 0.5) / 8;  // NOLINT(bugprone-integer-division)
    sum += angle(kWideToSrgb * before.colour_at(x + shift, y, 0), kWideToSrgb * after.colour_at(x, y, 0));
  }
  return sum / 64;
}

Light step(VideoCorrector& video, const ImageView& frame, const VideoOptions& options = {}) {
  return video.correct(frame, options, Image::like(frame).row(0), frame.row_bytes());
}

// The largest change from one frame to the next, in a noisy pan of so many pixels a frame.
double flicker(int speed, double smoothing) {
  const Image wide = room(2 * kFrameWidth, kFrameHeight);
  VideoCorrector video;
  Light last = step(video, noisy(window(wide, 0), 0), {smoothing});
  double largest = 0;
  for (int i = 1; i < 12; ++i) {
    const Light light = step(video, noisy(window(wide, i * speed), i), {smoothing});
    largest = std::max(largest, change(last, light, 1. * speed / kFrameWidth));
    last = light;
  }
  return largest;
}

TEST(Video, HoldsStillOnANoisyScene) {
  const double smoothed = flicker(0, 20);
  EXPECT_LT(smoothed, 0.1);
  EXPECT_LT(smoothed, flicker(0, 0) / 5);
}

TEST(Video, KeepsEachThingsColourInAPan) { EXPECT_LT(flicker(4, 20), flicker(4, 0) / 2); }

TEST(Video, FindsMotionWithinAFifthOfACell) {
  const Image wide = room(2 * kFrameWidth, kFrameHeight);
  const Sketch first = sketch_of(Scene(window(wide, 20)));
  for (const int pixels : {-19, -1, 0, 2, 10}) {
    const Motion motion =
        find_motion(first, sketch_of(Scene(window(wide, 20 + pixels)))).value_or(Motion{1, 1});
    EXPECT_NEAR(motion.x, -1. * pixels / kFrameWidth, 0.2 / kThumbnailSide);
    EXPECT_NEAR(motion.y, 0, 0.2 / kThumbnailSide);
  }
}

TEST(Video, StartsAnewAtACutAndAfterAReset) {
  const Image first = room(kFrameWidth, kFrameHeight);
  const Image second =
      paint(kFrameWidth, kFrameHeight, [](double x, double y) { return lit_wall(1 - x, y, 5); });
  VideoCorrector video;
  step(video, first);
  EXPECT_EQ(step(video, second).cells(), Estimator().estimate(second).cells());

  const Image next = noisy(second, 1);
  EXPECT_NE(step(video, next).cells(), Estimator().estimate(next).cells());
  video.reset();
  EXPECT_EQ(step(video, next).cells(), Estimator().estimate(next).cells());
}

TEST(Video, HasTheNewLightWhenADissolveEnds) {
  const auto first = [](double x, double y) { return wall(x, y) * Vec3{1.3, 0.9, 0.4}; };
  const auto second = [](double x, double y) { return wall(1 - x, y, 5) * Vec3{0.7, 0.9, 1.3}; };
  const Estimator estimator({.name = "grey-world"});
  const Light wanted = estimator.estimate(paint(96, 64, second));
  for (const int frames : {8, 25, 50}) {
    VideoCorrector video(estimator);
    Light light;
    for (int i = -30; i < frames + 3; ++i) {
      const double share = std::clamp(1. * i / frames, 0., 1.);
      light = step(video, paint(96, 64, [&](double x, double y) {
                     return first(x, y) * (1 - share) + second(x, y) * share;
                   }));
    }
    EXPECT_LT(change(light, wanted), 0.06 * change(estimator.estimate(paint(96, 64, first)), wanted))
        << frames;
  }
}

TEST(Video, FollowsAChangeOfLightAtItsOwnPace) {
  const Image before = room();
  const Image after = paint(96, 64, [](double x, double y) { return lit_wall(x, y) * Vec3{1.1, 1, 0.9}; });
  const Estimator estimator({.name = "grey-world"});
  VideoCorrector video(estimator);
  const double whole = change(step(video, before), estimator.estimate(after));
  for (int i = 0; i < 4; ++i) step(video, after, {5});
  EXPECT_NEAR(change(step(video, after, {5}), estimator.estimate(after)) / whole, std::exp(-1), 0.03);
}

TEST(Video, LagsLittleThoughItEstimatesOnlySomeFrames) {
  const Image after = paint(96, 64, [](double x, double y) { return lit_wall(x, y) * Vec3{1.1, 1, 0.9}; });
  const Estimator estimator({.name = "grey-world"});
  const Light wanted = estimator.estimate(after);
  VideoCorrector video(estimator);
  Light last = step(video, room());
  const double whole = change(last, wanted);
  for (int i = 0; i < 25; ++i) {
    const Light light = step(video, after, {20});
    EXPECT_LT(change(last, light), whole / 20) << i;  // no jump at an estimate
    last = light;
  }
  EXPECT_NEAR(change(last, wanted) / whole, std::exp(-1), 0.03);
}

TEST(Video, WithoutSmoothingCorrectsFramesAsPhotos) {
  VideoCorrector video;
  step(video, room());
  const Image frame = noisy(room(), 1);
  const Image out = Image::like(frame);
  video.correct(frame, {0, {.strength = 0.7}}, out.row(0));
  const Light light = adjust(Estimator().estimate(frame), frame, {.strength = 0.7});
  EXPECT_EQ(largest_difference(out, applied(light, frame)), 0);
  EXPECT_THAT(error_of([&] { step(video, frame, {-1}); }), HasSubstr("smoothing"));
}

}  // namespace
}  // namespace evenlight
