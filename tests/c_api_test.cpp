#include <thread>

#include "colour/icc.h"
#include "evenlight/evenlight_c.h"
#include "support.h"

namespace evenlight {
namespace {

using Handle = std::unique_ptr<evenlight_corrector, decltype(&evenlight_corrector_free)>;

Handle make(std::vector<const char*> options = {}) {
  options.push_back(nullptr);
  evenlight_corrector* corrector = nullptr;
  EXPECT_EQ(evenlight_corrector_new(options.data(), &corrector), EVENLIGHT_OK) << evenlight_last_error();
  return {corrector, evenlight_corrector_free};
}

evenlight_image described(const ImageView& image) {
  return {image.data, image.width, image.height, image.channels, static_cast<int>(image.sample)};
}

Image through_c(const Handle& corrector, const evenlight_image& image) {
  Image out(image.width, image.height, image.channels, static_cast<Sample>(image.sample));
  EXPECT_EQ(evenlight_correct(corrector.get(), &image, out.row(0), out.row_bytes()), EVENLIGHT_OK);
  return out;
}

class CApi : public InFolder {};

TEST_F(CApi, GivesThePixelsAndFilesOfTheCommandLine) {
  for (const Sample sample : {Sample::kU8, Sample::kU16}) {
    const Image image = room(96, 64, sample);
    Photo(image).save("in.png", {.overwrite = true});
    must("evenlight correct in.png -o command.png --overwrite");
    const Handle corrector = make({"overwrite", "true"});
    EXPECT_EQ(largest_difference(through_c(corrector, described(image)), Photo::open("command.png").image()),
              0);
    ASSERT_EQ(evenlight_correct_file(corrector.get(), "in.png", "c.png"), EVENLIGHT_OK);
    EXPECT_EQ(load("c.png"), load("command.png"));
  }
}

TEST_F(CApi, CorrectsAFileInMemory) {
  Photo(room(384, 256)).save("in.jpg");  // large enough to be read at a fraction of its size
  must("evenlight correct in.jpg -o command.webp --resize 48");
  const auto file = load("in.jpg");
  const Handle corrector = make({"format", "webp", "resize", "48"});
  evenlight_bytes out{};
  ASSERT_EQ(evenlight_correct_bytes(corrector.get(), file.data(), file.size(), &out), EVENLIGHT_OK);
  const Photo result = Photo::decode({out.data, out.size});
  evenlight_bytes_free(&out);
  EXPECT_EQ(out.data, nullptr);
  EXPECT_EQ(result.format(), Format::kWebp);
  EXPECT_EQ(result.image().width, 48);
  EXPECT_EQ(largest_difference(result.image(), Photo::open("command.webp").image()), 0);

  out.size = 1;
  EXPECT_EQ(evenlight_correct_bytes(corrector.get(), file.data(), file.size() / 2, &out), EVENLIGHT_DAMAGED);
  EXPECT_EQ(out.size, 0);
  EXPECT_EQ(evenlight_correct_bytes(corrector.get(), nullptr, 9, &out), EVENLIGHT_INVALID_ARGUMENT);
  EXPECT_EQ(evenlight_correct_bytes(make({"like", "in.png"}).get(), file.data(), file.size(), &out),
            EVENLIGHT_INVALID_ARGUMENT);
}

TEST_F(CApi, UsesTheEditBesideAFile) {
  Photo(room()).save("in.png");
  must("evenlight correct in.png -o plain.png");
  Edit edit;
  edit.set("tint", "30");
  edit.save("in.png");
  must("evenlight correct in.png -o edited.png");
  ASSERT_EQ(evenlight_correct_file(make().get(), "in.png", "with.png"), EVENLIGHT_OK);
  ASSERT_EQ(evenlight_correct_file(make({"edits", "false"}).get(), "in.png", "without.png"), EVENLIGHT_OK);
  const auto pixels = [](const char* name) { return Photo::open(name).image(); };
  EXPECT_EQ(largest_difference(pixels("with.png"), pixels("edited.png")), 0);
  EXPECT_EQ(largest_difference(pixels("without.png"), pixels("plain.png")), 0);
  EXPECT_GT(largest_difference(pixels("with.png"), pixels("without.png")), 0);
}

TEST_F(CApi, TakesPaddedRowsFromTheBottomUpAndLeavesThePadding) {
  const Image image = room();
  const Image buffer(image.width + 5, image.height);
  const auto row = [&](int y) { return buffer.row(image.height - 1 - y); };
  for (int y = 0; y < image.height; ++y) std::copy_n(image.row(y), image.row_bytes(), row(y));
  ImageView view = image;
  view.data = row(0);
  view.stride = -buffer.row_bytes();
  evenlight_image given = described(view);
  given.stride = view.stride;
  ASSERT_EQ(evenlight_correct(make().get(), &given, row(0), 0), EVENLIGHT_OK);
  EXPECT_EQ(largest_difference(view, corrected(image)), 0);
  for (int y = 0; y < image.height; ++y) EXPECT_EQ(row(y)[image.row_bytes()], 0);
}

TEST_F(CApi, PassesOnFlagsOrientationAndProfile) {
  Image image = room(96, 64, Sample::kF32, 4);
  evenlight_image given = described(image);
  given.flags = EVENLIGHT_BGR | EVENLIGHT_LINEAR | EVENLIGHT_PADDED;
  given.orientation = image.orientation = 6;
  image.bgr = true;
  image.alpha = Alpha::kOther;
  image.space = ColourSpace::linear_srgb();
  image.clip = std::numeric_limits<float>::infinity();
  image.row<float>(0)[3] = 0;
  EXPECT_EQ(largest_difference(through_c(make(), given), corrected(image)), 0);

  const Bytes icc = adobe_rgb_icc();
  given.flags &= ~EVENLIGHT_LINEAR;
  given.icc = icc.data();
  given.icc_size = icc.size();
  image.space = ColourSpace::from_icc(icc);
  image.clip = 1;
  EXPECT_EQ(largest_difference(through_c(make(), given), corrected(image)), 0);
}

TEST_F(CApi, EstimatesSummarisesAndApplies) {
  const Image image = room();
  const evenlight_image given = described(image);
  evenlight_light* light = nullptr;
  ASSERT_EQ(evenlight_estimate(make({"strength", "0.5"}).get(), &given, &light), EVENLIGHT_OK);
  const Light expected = adjust(Estimator().estimate(image), image, {.strength = 0.5});
  evenlight_summary summary{};
  EXPECT_EQ(evenlight_summarise(light, &given, &summary), EVENLIGHT_OK);
  EXPECT_EQ(evenlight_confidence(light), expected.confidence());
  EXPECT_EQ(evenlight_confidence(nullptr), -1);
  EXPECT_EQ(summary.kelvin, summarise(expected, image).overall.kelvin);
  const Image out = Image::like(image);
  EXPECT_EQ(evenlight_apply(light, &given, out.row(0), 0), EVENLIGHT_OK);
  EXPECT_EQ(largest_difference(out, applied(expected, image)), 0);
  evenlight_light_free(light);
}

TEST_F(CApi, ReportsEachFailureWithItsCause) {
  const auto expect = [](evenlight_status status, evenlight_status wanted, const char* words) {
    EXPECT_EQ(status, wanted) << words;
    EXPECT_THAT(evenlight_last_error(), HasSubstr(words));
  };
  evenlight_corrector* none = nullptr;
  expect(evenlight_corrector_new(std::array<const char*, 3>{"method", "magic"}.data(), &none),
         EVENLIGHT_INVALID_ARGUMENT, "magic");
  expect(evenlight_corrector_new(std::array<const char*, 2>{"tint"}.data(), &none),
         EVENLIGHT_INVALID_ARGUMENT, "the value of tint");
  EXPECT_EQ(none, nullptr);

  const Handle corrector = make();
  const Image image = room();
  evenlight_image given = described(image);
  expect(evenlight_correct(nullptr, &given, image.row(0), 0), EVENLIGHT_INVALID_ARGUMENT, "corrector");
  expect(evenlight_correct(corrector.get(), nullptr, image.row(0), 0), EVENLIGHT_INVALID_ARGUMENT, "image");
  expect(evenlight_correct(corrector.get(), &given, nullptr, 0), EVENLIGHT_INVALID_ARGUMENT, "out");
  given.stride = 7;
  expect(evenlight_correct(corrector.get(), &given, image.row(0), 0), EVENLIGHT_INVALID_ARGUMENT, "stride");
  given.sample = 9;
  expect(evenlight_correct(corrector.get(), &given, image.row(0), 0), EVENLIGHT_INVALID_ARGUMENT, "sample");

  Photo(image).save("in.png");
  store("text.png", "not a picture");
  expect(evenlight_correct_file(corrector.get(), "gone.png", "out.png"), EVENLIGHT_IO, "gone.png");
  expect(evenlight_correct_file(corrector.get(), "text.png", "out.png"), EVENLIGHT_UNSUPPORTED, "text.png");
  expect(evenlight_correct_file(corrector.get(), "in.png", "text.png"), EVENLIGHT_EXISTS, "text.png");
}

TEST_F(CApi, ThreadsShareACorrectorButNotTheirErrors) {
  const Handle corrector = make();
  const Image image = room();
  const Image expected = corrected(image);
  std::array<std::jthread, 4> threads;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::jthread([&, name = "missing-" + std::to_string(i)] {
      EXPECT_EQ(evenlight_correct_file(corrector.get(), name.c_str(), "out.png"), EVENLIGHT_IO);
      for (int round = 0; round < 3; ++round)
        EXPECT_EQ(largest_difference(through_c(corrector, described(image)), expected), 0);
      EXPECT_THAT(evenlight_last_error(), HasSubstr(name));
    });
  }
}

}  // namespace
}  // namespace evenlight
