#include <hwy/targets.h>

#include <bit>

#include "core/parallel.h"
#include "image/resample.h"
#include "io/raw/calibration.h"
#include "io/raw/opcodes.h"
#include "io/raw/unpacker.h"
#include "sensor.h"

namespace evenlight {
namespace {

constexpr Vec3 kRawLamp{1.5, 0.9, 0.4};
constexpr Vec3 kThing{0.3, 0.12, 0.06};

// A grey wall, with a brown thing at the top left.
Vec3 corner(double x, double y) { return x < 0.3 && y < 0.3 ? kThing : kOnes * 0.15; }
Vec3 lamplit_corner(double x, double y) { return corner(x, y) * kRawLamp; }

class Raw : public InFolder {
 protected:
  static Image opened(const Bytes& dng) {
    store("in.dng", dng);
    return Photo::open("in.dng").image();
  }
  Image developed(const Bytes& dng, const std::string& options = "") {
    store("in.dng", dng);
    must("evenlight correct in.dng -o out.png --overwrite " + options);
    return Photo::open("out.png").image();
  }
  // By dcraw if the system has it, as it shares no library with evenlight, or else by LibRaw's imitation.
  Image read_by_another(const std::string& dng) {
    must("if type dcraw >&2; then dcraw -w -4 -T -c " + dng + "; else dcraw_emu -w -4 -T -Z - " + dng +
         "; fi >out.tif");
    return Photo::open("out.tif").image();
  }
};

TEST_F(Raw, EverySensorGivesTheScenesLinearColours) {
  for (const auto pattern : {Sensor::Pattern::kBayer, Sensor::Pattern::kXTrans, Sensor::Pattern::kLinear}) {
    SCOPED_TRACE(static_cast<int>(pattern));
    const Image image = opened(dng_of(corner, {.pattern = pattern, .as_shot = kRawLamp}));
    EXPECT_TRUE(image.is_raw);
    EXPECT_LT(angle(linear_at(image, 20, 20), kThing), 0.5);
    EXPECT_LT(angle(linear_at(image, 120, 80), kOnes), 0.5);
    EXPECT_NEAR(linear_at(image, 120, 80)[1], 0.15, 0.001);
    EXPECT_LT(angle(kWideToSrgb * image.as_shot, kRawLamp), 0.5);
  }
}

TEST_F(Raw, ALargeXTransSensorDoesToo) {
  EXPECT_LT(angle(linear_at(opened(dng_of(corner, {.pattern = Sensor::Pattern::kXTrans}, 528, 528)), 50, 50),
                  kThing),
            0.5);
}

TEST_F(Raw, MethodNoneAndStrengthZeroGiveTheCamerasBalance) {
  for (const char* options : {"--method none", "--strength 0"})
    EXPECT_LT(
        angle(linear_at(developed(dng_of(lamplit_corner, {.as_shot = kRawLamp}), options), 120, 80), kOnes),
        1);
}

TEST_F(Raw, TheCamerasBalanceDoesNotMatterAndMayBeMissing) {
  const auto scene = [](double x, double y) { return wall(x, y) * kRawLamp * 0.4; };
  const Image usual = developed(dng_of(scene, {.as_shot = kRawLamp}));
  EXPECT_LT(mean_difference(developed(dng_of(scene, {.as_shot = std::nullopt})), usual), 0.1);
}

TEST_F(Raw, DataThatTheCameraBalancedIsNotBalancedTwice) {
  const Image image = opened(dng_of(corner, {.balances_itself = true}));
  EXPECT_LT(angle(linear_at(image, 120, 80), kOnes), 0.5);
  EXPECT_LT(angle(image.as_shot, kOnes), 1e-6);
}

TEST_F(Raw, TheBrightestSpotDoesNotSetTheExposure) {
  const Image image = opened(dng_of([](double x, double y) { return x > 0.9 ? kOnes * 0.8 : corner(x, y); }));
  EXPECT_NEAR(linear_at(image, 120, 80)[1], 0.15, 0.003);
}

TEST_F(Raw, LensShadingIsUndone) {
  const Image image = opened(dng_of(corner, {.shaded = true}));
  for (const int x : {10, 100, 180}) EXPECT_LT(angle(linear_at(image, x, 80), kOnes), 1);
}

TEST_F(Raw, HighlightsRiseToWhiteWithoutAFalseHue) {
  for (const Vec3& light : {kOnes, kRawLamp, Vec3{0.8, 1, 1.5}}) {
    const auto ramp = [&](double x, double /*y*/) { return light * (0.05 * std::exp2(8 * x)); };
    const Image image = developed(dng_of(ramp, {.as_shot = light}), "--method none --depth 8");
    for (int x = 8; x < image.width - 8; ++x) {
      EXPECT_LT(angle(linear_at(image, x, 60), kOnes), 2) << x;
      EXPECT_GE(codes_at(image, x, 60)[1], codes_at(image, x - 1, 60)[1] - 1.5 / 255) << x;
    }
    EXPECT_GT(std::ranges::min(codes_at(image, image.width - 8, 60)), 0.97);
  }
}

TEST_F(Raw, ComesOutUprightAndAsJpegByDefault) {
  const Image image = developed(dng_of(corner, {.orientation = 6}), "--method none");
  EXPECT_EQ(image.width, 132);
  EXPECT_GT(angle(linear_at(image, 120, 10), kOnes), 10);
  must("evenlight correct in.dng -o out/");
  EXPECT_EQ(must("exiftool -s3 -n -FileType -Orientation -Model out/in.jpg"), "JPEG\n6\nSensor\n");
}

TEST_F(Raw, ALittleSmallerIsTheWholePictureResized) {
  const Bytes dng = dng_of([](double x, double y) { return lit_wall(x, y) * 0.4; }, {.orientation = 6});
  const Image whole = developed(dng, "--depth 8");
  const Image smaller = developed(dng, "--depth 8 --resize 160");
  ASSERT_EQ(std::pair(smaller.width, smaller.height), std::pair(110, 160));
  EXPECT_LT(mean_difference(smaller, resampled(whole, 110, 160)), 0.5);
}

TEST_F(Raw, AnotherReaderFindsTheCorrectedLightInOurDng) {
  store("in.dng", dng_of(lamplit_corner));
  must("evenlight correct in.dng -o out.dng --neutral 120,80 --local 0 --method none");
  const Image image = read_by_another("out.dng");
  EXPECT_LT(angle(codes_at(image, 120, 80), kOnes), 0.5);
  EXPECT_LT(angle(codes_at(image, 20, 20), kThing), 6);  // gains in Rec. 2020 are not those in sRGB
  EXPECT_EQ(must("exiftool -s3 -SubIFD:PhotometricInterpretation out.dng"), "Color Filter Array\n");
}

TEST_F(Raw, AMosaicStaysOneAndGivesTheSamePictureAgain) {
  const auto scene = [](double x, double y) { return lit_wall(x, y) * 0.4; };
  for (const auto pattern : {Sensor::Pattern::kBayer, Sensor::Pattern::kXTrans}) {
    const Image direct =
        developed(dng_of(scene, {.pattern = pattern, .orientation = 6}, 600, 420), "--method grey-world");
    must("evenlight correct in.dng -o out.dng --overwrite --method grey-world");
    EXPECT_LT(fs::file_size("out.dng"), fs::file_size("in.dng"));
    EXPECT_EQ(must("exiftool -s3 -SubIFD:PhotometricInterpretation out.dng"), "Color Filter Array\n");
    must("exiftool -b -PreviewImage out.dng > preview.jpg");
    EXPECT_GT(Photo::open("preview.jpg").image().width, 200);
    EXPECT_LT(mean_difference(developed(load("out.dng"), "--method none"), direct), 1);
  }
}

TEST_F(Raw, TilesOnSeveralCoresGiveLibRawsValuesAndDamageIsNamed) {
  for (const auto pattern : {Sensor::Pattern::kBayer, Sensor::Pattern::kLinear}) {
    SCOPED_TRACE(static_cast<int>(pattern));
    const auto scene = [](double x, double y) { return wall(x, y) * 0.5; };
    const Bytes dng = Photo::decode(dng_of(scene, {.pattern = pattern})).encode({.format = Format::kDng});
    const auto plain = std::make_unique<LibRaw>();
    ASSERT_EQ(plain->open_buffer(dng.data(), dng.size()), LIBRAW_SUCCESS);
    if (!std::string_view(plain->unpack_function_name()).starts_with("lossless"))
      GTEST_SKIP() << "libjpeg is older than version 3";
    ASSERT_EQ(plain->unpack(), LIBRAW_SUCCESS);
    const auto shared = std::make_unique<Unpacker>(dng);
    shared->unpack_all();
    const auto values = [](const libraw_data_t& data) {
      return std::string_view(static_cast<const char*>(data.rawdata.raw_alloc),
                              std::size_t{data.sizes.raw_pitch} * data.sizes.raw_height);
    };
    EXPECT_TRUE(values(shared->imgdata) == values(plain->imgdata));

    const DngTags tags(dng);
    const int tiles = pieces_of(192, 16) * pieces_of(132, 16);
    const std::vector<double> offsets = tags.numbers(tag::kTileOffsets, tiles);
    ASSERT_EQ(offsets.size(), tiles);
    for (const int tile : {0, tiles / 2, tiles - 1}) {
      Bytes damaged = dng;
      damaged[static_cast<std::size_t>(offsets[tile]) + 1] = 0;
      EXPECT_THAT(error_of([&] { Photo::decode(damaged); }), HasSubstr("damaged")) << tile;
    }
  }
}

TEST_F(Raw, FineDetailIsAsGoodAsWithAhdOnEveryInstructionSet) {
  constexpr int kSide = 256;
  const auto scene = [](double x, double y) {
    return wall(x, y) * (0.3 + 0.2 * std::sin(170 * (x * x + y * y)));
  };
  store("in.dng", dng_of(scene, {}, kSide, kSide));
  const auto error_in = [&](const std::function<Vec3(int, int)>& colour_at) {
    // What is left of the sum of squares, at the best scale for the whole picture.
    Vec3 sums{};
    for (int y = 8; y < kSide - 8; ++y) {
      for (int x = 8; x < kSide - 8; ++x) {
        const Vec3 found = colour_at(x, y);
        const Vec3 wanted = scene((x + 0.5) / kSide, (y + 0.5) / kSide);
        sums = sums + Vec3{dot(wanted, wanted), dot(found, wanted), dot(found, found)};
      }
    }
    return sums[0] - sums[1] * sums[1] / sums[2];
  };
  const Image ahd = read_by_another("-q 3 in.dng");
  const double of_ahd = error_in([&](int x, int y) { return codes_at(ahd, x, y); });
  std::optional<Image> first;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Image ours = Photo::open("in.dng").image();
    EXPECT_LT(error_in([&](int x, int y) { return linear_at(ours, x, y); }), of_ahd)
        << hwy::TargetName(target);
    EXPECT_LT(mean_difference(ours, first.value_or(ours)), 0.01) << hwy::TargetName(target);
    first = ours;
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(Raw, GreyTextureUnderALampGetsLittleMoreFalseColourThanInDaylight) {
  constexpr int kSide = 128;
  const auto false_colour = [&](const Vec3& light) {
    const auto scene = [&](double x, double y) {
      // The blown part has edges of another colour.
      return light * (x > 0.8 && y > 0.5 ? 20 : 0.2 + 0.15 * std::sin(70 * (x * x + y * y)));
    };
    const Image image = opened(dng_of(scene, {.as_shot = std::nullopt}, kSide, kSide));
    double sum = 0;
    for (int y = 8; y < kSide - 8; ++y) {
      for (int x = 8; x < 90; ++x) sum += angle(linear_at(image, x, y) / light, kOnes);
    }
    return sum;
  };
  EXPECT_LT(false_colour(kRawLamp), 1.5 * false_colour(kOnes));
}

TEST_F(Raw, TextureInAStrongColourKeepsItsHueBetterThanWithAhd) {
  constexpr int kSide = 128;
  constexpr Vec3 kColour{0.45, 0.2, 0.03};
  const auto scene = [&](double x, double y) { return kColour * (1 + 0.8 * std::sin(70 * (x * x + y * y))); };
  const Image ours = opened(dng_of(scene, {}, kSide, kSide));
  const Image ahd = read_by_another("-q 3 in.dng");
  double of_ours = 0;
  double of_ahd = 0;
  for (int y = 8; y < kSide - 8; ++y) {
    for (int x = 8; x < kSide - 8; ++x) {
      of_ours += angle(linear_at(ours, x, y), kColour);
      of_ahd += angle(codes_at(ahd, x, y), kColour);
    }
  }
  EXPECT_LT(of_ours, of_ahd);
}

TEST_F(Raw, AnotherReaderOpensTheDngOfADescribedPhoto) {
  Photo(room()).save("in.jpg");
  must("exiftool -q -ImageDescription=Kitchen in.jpg; evenlight correct in.jpg -o out.dng --method none");
  EXPECT_LT(angle(codes_at(read_by_another("out.dng"), 2, 2), linear_at(Photo::open("in.jpg").image(), 2, 2)),
            0.5);
}

IfdField ratios(tag::Tag tag, const std::vector<double>& values) {
  return numbers_field(tag, values[0] < 0 ? FieldType::kSignedRational : FieldType::kRational, values,
                       kDngOrder);
}

TEST_F(Raw, AWhiteGivenByXAndYIsTheSameWhite) {
  const auto scene = [](double x, double y) { return wall(x, y) * kRawLamp * 0.4; };
  const Vec3 xyz = kSrgbToXyz * kRawLamp / dot(kSrgbToXyz * kRawLamp, kOnes);
  const Bytes twin =
      dng_of(scene, {.as_shot = std::nullopt, .tags = {ratios(tag::kAsShotWhiteXy, {xyz[0], xyz[1]})}});
  for (const char* options : {"", "--strength 0"})
    EXPECT_LT(
        mean_difference(developed(twin, options), developed(dng_of(scene, {.as_shot = kRawLamp}), options)),
        0.05);
}

TEST_F(Raw, TheCamerasBalanceUnderWaterIsKeptWhole) {
  constexpr Vec3 kWater{-0.25, 0.9, 1};
  constexpr Vec3 kGains = kSrgbToCamera * kWater / (kSrgbToCamera * kOnes);
  const auto diver = [&](double x, double y) {
    return inverse(kSrgbToCamera) * (kSrgbToCamera * corner(x, y) * kGains);
  };
  const Image image = opened(dng_of(diver, {.as_shot = kWater}));
  const Image as_shot = applied(adjust({}, image, {.strength = 0}), image);
  EXPECT_LT(angle(linear_at(as_shot, 120, 80), kOnes), 0.5);
  EXPECT_LT(angle(linear_at(as_shot, 20, 20), kThing), 0.5);
}

// No DNG can say so, and no such file is small enough to keep.
TEST_F(Raw, DataThatLibRawKnowsToBeBalancedIsWhiteAsShot) {
  const auto colour = std::make_unique<libraw_colordata_t>();
  std::ranges::copy(std::array{2.F, 1.F, 1.5F}, colour->pre_mul);
  for (int c = 0; c < 3; ++c) colour->rgb_cam[c][c] = 1;
  colour->as_shot_wb_applied = LIBRAW_ASWB_APPLIED;
  for (const auto& gains : {std::array{1.F, 1.F, 1.F}, std::array{1.4F, 1.F, 2.5F}}) {
    std::ranges::copy(gains, colour->cam_mul);
    const Calibration calibration(*colour, DngTags({}));
    EXPECT_LT(angle(kOnes / calibration.camera.white / calibration.as_shot.value_or(Vec3{}), kOnes), 1e-3);
  }
}

TEST_F(Raw, AVignetteIsUndone) {
  const auto dim_corners = [](double x, double y) {
    return kOnes * 0.2 /
           (1 + (std::pow((x - 0.5) * 192, 2) + std::pow((y - 0.5) * 132, 2)) / (96 * 96 + 66 * 66));
  };
  const Image image = opened(dng_of(
      dim_corners,
      {.tags = {opcode_list(tag::kOpcodeList3, Opcode::kFixVignetteRadial, {}, {1, 0, 0, 0, 0, 0.5, 0.5})}}));
  for (const int place : {4, 30, 66}) EXPECT_NEAR(linear_at(image, place, place)[1], 0.2, 0.002);
}

TEST_F(Raw, DistortionIsUndone) {
  // The lens has moved the edge of a bright disc from 0.5 of the way to the corner to 0.45.
  const auto disc = [](double x, double y) {
    return kOnes * (std::hypot((x - 0.5) * 192, (y - 0.5) * 132) < 0.45 * 115.8 ? 0.5 : 0.1);
  };
  const Image image = opened(dng_of(disc, {.tags = {opcode_list(tag::kOpcodeList3, Opcode::kWarpRectilinear,
                                                                {1}, {1, -0.4, 0, 0, 0, 0, 0.5, 0.5})}}));
  EXPECT_GT(linear_at(image, 96 + 55, 66)[1], 0.45);
  EXPECT_LT(linear_at(image, 96 + 61, 66)[1], 0.15);
}

TEST_F(Raw, ABadPixelIsMendedAndAnUnknownOpcodeIsNamed) {
  const auto hot = [](double x, double y) {
    return kOnes * (std::hypot(x * 192 - 50.5, y * 132 - 40.5) < 0.1 ? 1 : 0.1);
  };
  const Image image = opened(
      dng_of(hot, {.tags = {opcode_list(tag::kOpcodeList1, Opcode::kFixBadPixelsList, {0, 1, 0, 40, 50}, {}),
                            opcode_list(tag::kOpcodeList3, 99, {}, {})}}));
  EXPECT_NEAR(linear_at(image, 50, 40)[0], 0.1, 0.005);
  EXPECT_THAT(Photo::open("in.dng").save("out.jpg").dropped, testing::ElementsAre("DNG opcode"));
}

TEST_F(Raw, TheDefaultCropIsThePicture) {
  const Image image = opened(dng_of(corner, {.tags = {ratios(tag::kDefaultCropOrigin, {50, 8}),
                                                      ratios(tag::kDefaultCropSize, {130, 100})}}));
  EXPECT_EQ(std::pair(image.width, image.height), std::pair(130, 100));
  EXPECT_LT(angle(linear_at(image, 2, 26), kThing), 1);
  EXPECT_LT(angle(linear_at(image, 14, 26), kOnes), 1);
}

TEST_F(Raw, ANegativeExposureDarkensAndLeavesHighlightsWhite) {
  const auto window = [](double x, double y) { return x > 0.8 ? kOnes * 9 : corner(x, y); };
  const Bytes dng = dng_of(window, {.tags = {ratios(tag::kBaselineExposure, {-1})}});
  EXPECT_NEAR(linear_at(opened(dng), 120, 80)[1], 0.075, 0.002);
  EXPECT_GT(std::ranges::min(codes_at(developed(dng, "--method none"), 180, 80)), 0.98);
}

TEST_F(Raw, FloatsKeepTheirScaleAndWhatLiesAboveWhite) {
  const auto window = [](double x, double y) { return x > 0.8 ? kOnes * 12 : corner(x, y); };
  for (const auto pattern : {Sensor::Pattern::kBayer, Sensor::Pattern::kLinear}) {
    const Image image = opened(dng_of(window, {.pattern = pattern, .has_floats = true}));
    EXPECT_NEAR(linear_at(image, 120, 80)[1], 0.15, 0.002);
    EXPECT_NEAR(linear_at(image, 180, 80)[1], 12, 0.1);
  }
}

TEST_F(Raw, AGainTableLiftsItsPlacesAndGoesIntoALinearDng) {
  // One row of two tables with one point each: the right edge gets twice the light.
  Bytes table;
  for (const int count : {1, 2}) append_number(table, 4, count, kDngOrder);
  for (const double real : {1., 1., 0., 0.})
    append_number(table, 8, std::bit_cast<std::uint64_t>(real), kDngOrder);
  append_number(table, 4, 1, kDngOrder);
  for (const float real : {0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 2.F})
    append_number(table, 4, std::bit_cast<std::uint32_t>(real), kDngOrder);
  const Image wanted =
      developed(dng_of([](double x, double /*y*/) { return kOnes * 0.1 * (1 + x); }), "--method none");
  const Bytes dng = dng_of([](double /*x*/, double /*y*/) { return kOnes * 0.1; },
                           {.pattern = Sensor::Pattern::kLinear,
                            .tags = {bytes_field(tag::kProfileGainTableMap, FieldType::kUndefined, table)}});
  EXPECT_LT(mean_difference(developed(dng, "--method none"), wanted), 0.3);
  must("evenlight correct in.dng -o again.dng --method none");
  EXPECT_LT(mean_difference(developed(load("again.dng"), "--method none"), wanted), 0.3);
}

TEST_F(Raw, TheDngOfAFinishedPhotoGetsNoSecondToneCurve) {
  Photo(room()).save("in.dng");
  EXPECT_EQ(must("exiftool -s3 -n -ColorimetricReference in.dng"), "1\n");
  EXPECT_LT(mean_difference(to_srgb(Photo::open("in.dng").image()), room()), 0.3);
}

TEST_F(Raw, ALightOfRawDoesNotFitAFinishedPhoto) {
  store("in.dng", dng_of(lamplit_corner));
  Photo(room()).save("in.png");
  const Outcome outcome =
      run("evenlight estimate in.dng --save a.light && evenlight correct in.png -o b.png --light a.light");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("in.png: the light was measured on a raw file"));
}

}  // namespace
}  // namespace evenlight
