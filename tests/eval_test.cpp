#include "colour/temperature.h"
#include "core/unicode.h"
#include "eval/html.h"
#include "eval/metrics.h"
#include "eval/statistics.h"
#include "eval/table.h"
#include "support.h"

namespace evenlight {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

const MethodOptions kGreyWorld{.name = "grey-world"};
const MethodOptions kNone{.name = "none"};

void save(const fs::path& path, const Image& image) {
  fs::create_directories(path.parent_path());
  Photo(image).save(path, {.overwrite = true});
}

// 16-bit values as they are given.
Image counts(const std::function<Vec3(double, double)>& value, int width = 32, int height = 24) {
  Image image(width, height, 3, Sample::kU16);
  for (int y = 0; y < height; ++y) {
    for (int i = 0; i < 3 * width; ++i) {
      const int x = i / 3;
      image.row<std::uint16_t>(y)[i] = std::lround(value((x + 0.5) / width, (y + 0.5) / height)[i % 3]);
    }
  }
  return image;
}

Image lit_greys(const Vec3& light, int width = 32, int height = 24) {
  return paint(width, height, [&](double x, double y) { return light * (0.2 + 0.3 * x + 0.2 * y); });
}

std::vector<double> errors(const Evaluation& evaluation, const std::string& metric, int method = 0) {
  return evaluation.methods.at(method).errors.at(metric).values;
}

auto near(const std::vector<double>& values, double within) {
  return testing::Pointwise(testing::DoubleNear(within), values);
}

std::string text_in(const fs::path& path) { return std::string(text_of(load(path))); }

TEST(Metrics, HaveKnownValues) {
  const LightErrors lights = compare_lights({1, 1, 1}, {2, 1, 1});
  EXPECT_NEAR(lights.recovery, 19.4712, 1e-4);
  EXPECT_NEAR(compare_lights({2, 1, 1}, {1, 1, 1}).reproduction, 15.7932, 1e-4);

  const Image result(2, 1);
  const Image truth(2, 1, 4);
  std::copy_n(std::array<std::uint8_t, 6>{255, 0, 0, 9, 9, 9}.begin(), 6, result.row(0));
  std::copy_n(std::array<std::uint8_t, 8>{0, 255, 0, 255, 99, 0, 0, 0}.begin(), 8, truth.row(0));
  const Scores scores = compare_pictures(result, truth);
  EXPECT_DOUBLE_EQ(scores.at("mse"), 2 * 255 * 255 / 3.);
  EXPECT_DOUBLE_EQ(scores.at("mae"), 90);
  EXPECT_NEAR(scores.at("delta_e"), 86.61, 0.01);
}

TEST(Statistics, HaveKnownValues) {
  const Errors found = errors_of({8, 1, 30, 2, 4});
  std::vector<double> values;
  for (const auto& [name, value] : kStatistics) values.push_back(found.statistics.*value);
  EXPECT_THAT(values, near({9, 4, 2, 8, 4.5, 19, 21.2, 30}, 1e-9));
  EXPECT_EQ(found.worst, 2);
  EXPECT_EQ(errors_of({7}).low.mean, 7);
}

TEST(Statistics, IntervalOfTheMeanIsTheNormalOneInAnyOrder) {
  std::vector<double> values(400);
  for (int i = 0; i < 400; ++i) values[i] = i;
  const Errors found = errors_of(values);
  const double half = 1.96 * 400 / std::sqrt(12. * 400);
  EXPECT_NEAR(found.low.mean, 199.5 - half, 0.15 * half);
  EXPECT_NEAR(found.high.mean, 199.5 + half, 0.15 * half);
  EXPECT_EQ(errors_of({values.rbegin(), values.rend()}).high.median, found.high.median);
}

class TableFile : public InFolder {
 protected:
  // The cells of the first row, or the error.
  static std::string read(std::string_view text, bool has_header = true) {
    store("t", text);
    std::string cells;
    const std::string error = error_of([&] {
      const Table table =
          has_header ? Table("t", {"image", "mean_r", "b"}) : Table::of_numbers("t", {"r", "g", "b"});
      for (int row = 0; row < table.rows(); ++row)
        cells += table.text(row, 0) + '|' + decimal(table.number(row, 1), 2) + '|' +
                 decimal(table.number(row, 2), 0);
    });
    return error.empty() ? cells : error;
  }
};

TEST_F(TableFile, ReadsWhatSpreadsheetsSave) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string("image\tmean_r\tb\r\na,b\t0.25\t4095\r\n")) utf16 += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           "image,mean_r,b\n\"a,b\",0.25,4095", "\xEF\xBB\xBFimage,mean_r,b\r\n\"a,b\",0.25,4095\r\n",
           "image,mean_r,b\r\"a,b\",.25,4095.0\r", "sep=;\nimage;mean_r;b\na,b;0,25;4095\n;;\n",
           "Lights, March,,,\n,,,\n B , Notes,Image, Mean R,\n\n4095,\"two\n\"\"lines\"\"\", \"a,b\" "
           ",2.5E-01,\n",
           "\"image\",\"mean_r\",\"b\"\n\"a,b\",\"0,25\",\"+4095\"\n", "image;mean_r;b\na,b;0,25;4.095",
           "image;mean_r;b\na,b;0.25;4,095", utf16}) {
    EXPECT_EQ(read(text), "a,b|0.25|4095") << text;
  }
  for (const char* text : {"1 0.25 3\n", "  1   0.25  3 \r\n\r\n", "1\t0,25\t3\n", "1 0,25 3\n", "1;0,25;3",
                           "Lights of 2019\nr,g,b\n1,0.25,3\n"}) {
    EXPECT_EQ(read(text, false), "1|0.25|3") << text;
  }
}

TEST_F(TableFile, NamesWhatItCannotRead) {
  EXPECT_EQ(read("image,red,b\n"), "t: there is no column mean_r");
  EXPECT_EQ(read("image,b,mean_r,b\n"), "t: two columns are called b");
  EXPECT_EQ(read("image,mean_r,b\n\nx,#N/A,1"), "t, line 3: mean_r is \"#N/A\", not a number");
  EXPECT_EQ(read("image,mean_r,b\nx,1"), "t, line 2: there is no value for b");
  EXPECT_EQ(read("image,mean_r,b\nx,0,25,1"), "t: line 2 has more cells than the header");
  EXPECT_EQ(read("image,mean_r,b\n\"x,1,1\n"), "t: the quote that opens on line 2 is not closed");
  EXPECT_THAT(read("image,mean_r,b\nx,1,\"4,095\""),
              HasSubstr("b is \"4,095\", which can be read in two ways"));
  EXPECT_EQ(read("1 2\n1 2 3\n", false), "t, line 1: there is no value for b");
  EXPECT_EQ(read("1 2 3\n1 2 3 4\n", false), "t, line 2: there are more than 3 values");
}

// Grey scenes under two lights. The table is right about the first, and calls the second one green.
class OneLight : public InFolder {
 protected:
  static constexpr Vec3 kFirst{0.6, 1, 0.45};
  static constexpr Vec3 kSecond{0.4, 1, 0.8};
  static constexpr Vec3 kGreen{0.3, 1, 0.6};
  const std::string header_ = "image,mean_r,mean_g,mean_b,camera\n";
  const std::string first_ = "01007,0.6,1,0.45,A\n";
  const std::string second_ = "b,0.3,1,0.6,B\n";

  OneLight() {
    const std::string matrix = ",0.69,-0.12,-0.09,-0.38,1.16,0.25,-0.04,0.15,0.6\n";
    store("set/cameras.csv", "camera,black_level,white_level,d11,d12,d13,d21,d22,d23,d31,d32,d33\nA,0,4095" +
                                 matrix + "B,2000,60000" + matrix);
    store("set/gt.csv", header_ + second_ + first_);
    save("set/PNG/01007.png", counts([](double x, double y) { return kFirst * (4000 * wall(x, y)[0]); }));
    save("set/PNG/b.png",
         counts([](double x, double y) { return kSecond * (40000 * wall(x, y)[0]) + kOnes * 2000; }));
  }
};

TEST_F(OneLight, IsScoredInEachCamerasOwnChannels) {
  std::vector<int> steps;
  const Evaluation found =
      evaluate("set", kGreyWorld, {}, [&](int done, int total) { steps.push_back(10 * done + total); });
  EXPECT_THAT(steps, ElementsAre(12, 22));
  EXPECT_THAT(found.pictures, ElementsAre("01007.png", "b.png"));
  EXPECT_THAT(found.metrics, ElementsAre("recovery", "reproduction"));
  EXPECT_THAT(errors(found, "recovery"), near({0, angle(kSecond, kGreen)}, 0.02));
  EXPECT_THAT(errors(found, "reproduction"), near({0, angle(kGreen / kSecond, kOnes)}, 0.02));
  EXPECT_LT(errors(evaluate("set"), "recovery")[0], 0.5 * errors(evaluate("set", kNone), "recovery")[0]);
}

TEST_F(OneLight, IsRenderedForSrgb) {
  const Evaluation found = evaluate("set", {.name = "none,grey-world,blend"}, {.srgb = true});
  EXPECT_THAT(found.metrics, ElementsAre("mse", "mae", "delta_e"));
  EXPECT_GT(errors(found, "mae", 0)[0], 5);
  EXPECT_LT(errors(found, "mae", 1)[0], 0.3 * errors(found, "mae", 0)[0]);
  EXPECT_LT(errors(found, "mae", 2)[0], errors(found, "mae", 0)[0]);
}

TEST_F(OneLight, GivesTheSameForASpreadsheetsTable) {
  const std::string clean = must("evenlight eval set --method grey-world --json");
  EXPECT_THAT(
      clean,
      StartsWith(
          R"({"method":"grey-world","layout":"one-light","pictures":2,"doubtful":0,"recovery":{"mean":)"));
  store(
      "set/gt.csv",
      "\xEF\xBB\xBFImage;Camera;mean_r;mean_g;mean_b\r\n1.007;A;0,6;1;0,45\r\nb.png;B;0,3;1;0,6\r\n;;;;\r\n");
  EXPECT_EQ(must("evenlight eval set --method grey-world --json"), clean);
}

TEST_F(OneLight, NamesWhatItLeavesOutAndScoresTheRest) {
  store("set/gt.csv", header_ + first_ + "lost,1,1,1,A\nbad,1,1,1,A\n");
  store("set/PNG/bad.png", "not a picture");
  const Outcome outcome = run("evenlight eval set --method none --report r.html");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, StartsWith("1 picture (one-light)"));
  for (const std::string& text : {outcome.err, text_in("r.html")}) {
    EXPECT_THAT(text, HasSubstr("set/gt.csv: there is no row for b.png"));
    EXPECT_THAT(text, HasSubstr("set/gt.csv: PNG/ has no picture for lost (line 3)"));
    EXPECT_THAT(text, HasSubstr("set/PNG/bad.png: not a picture"));
  }
}

TEST_F(OneLight, RefusesRowsThatMakeNoSense) {
  const auto with = [&](const std::string& rows) {
    store("set/gt.csv", header_ + rows);
    return error_of([] { evaluate("set", kNone); });
  };
  EXPECT_EQ(with(first_ + first_), "set/gt.csv, line 3: a second row for 01007, after line 2");
  EXPECT_EQ(with("b,1,1,1,C"), "set/gt.csv, line 2: cameras.csv lacks the camera C");
  EXPECT_THAT(with("b,0,0,0,A"), HasSubstr("line 2: a light's red, green and blue must be above zero"));
  EXPECT_THAT(with(""), HasSubstr("there is no row for 01007.png, b.png"));
}

TEST_F(OneLight, BestChoiceIsEachPicturesLeastError) {
  const Evaluation found = evaluate("set", {.name = "gan,none", .consensus = "left,right"});
  ASSERT_EQ(found.methods.size(), 4);
  EXPECT_EQ(found.methods[1].label + ", " + found.methods[2].label, "gan right, gan best-choice");
  for (const int i : {0, 1}) {
    EXPECT_EQ(errors(found, "recovery", 2)[i],
              std::min(errors(found, "recovery", 0)[i], errors(found, "recovery", 1)[i]));
  }
}

TEST_F(OneLight, OutputsReplaceNothingUnaskedAndNeverAnInput) {
  store("old", "kept");
  const auto with = [](const EvalOptions& options) {
    return error_of(
        [&] { evaluate("set", kNone, options, [](int, int) { ADD_FAILURE() << "refused too late"; }); });
  };
  EXPECT_THAT(with({.report = "new", .csv = "old"}), StartsWith("old: "));
  EXPECT_THAT(with({.report = "no/folder"}), StartsWith("no/folder: "));
  EXPECT_THAT(with({.report = "new", .csv = "./new"}), HasSubstr("cannot be one file"));
  for (const char* input : {"set/../set/gt.csv", "set/PNG/b.png"})
    EXPECT_THAT(with({.csv = input, .overwrite = true}), HasSubstr("is an input, which is never replaced"));
  EXPECT_EQ(text_in("old"), "kept");
  EXPECT_FALSE(fs::exists("new"));
  evaluate("set", kNone, {.csv = "old", .overwrite = true});
  EXPECT_THAT(text_in("old"), StartsWith("picture,method,recovery,reproduction\n\"01007.png\",none,"));
  EXPECT_EQ(must("evenlight eval set --method none --csv"), text_in("old"));
}

using Layouts = InFolder;

TEST_F(Layouts, PublicCubeLosesItsBlackLevelCubeAndSaturatedPixels) {
  const auto shot = [](const Vec3& light) {
    return counts(
        [&](double x, double y) {
          if (x > 0.8 && y > 0.62) return Vec3{9000, 2100, 2100};
          return x < 0.2 ? kOnes * 14000 : light * (9000 * wall(x, y)[0]) + kOnes * 2048;
        },
        78, 52);
  };
  save("set/1.PNG", shot({0.6, 1, 0.45}));
  save("set/PNG_1_200/2.PNG", shot({0.4, 1, 0.8}));
  save("set/JPG/2.jpg", room());
  store("set/cube+_gt.txt", "0.3 0.5 0.225\r\n0.2 0.5 0.4\r\n0.3 0.3 0.3\r\n");
  const Evaluation found = evaluate("set", kGreyWorld);
  EXPECT_EQ(found.layout, "cube");
  EXPECT_THAT(errors(found, "recovery"), near({0, 0}, 0.02));
  EXPECT_THAT(found.faults, ElementsAre("set/cube+_gt.txt: there is no picture 3.PNG (line 3)"));
  store("set/cube+_gt.txt", "0.2 0.5 0.4\n");
  EXPECT_THAT(error_of([] { evaluate("set", kGreyWorld); }), HasSubstr("there is no row for 2.PNG"));
}

// All five renders are the daylight one, so no blend of them can change it.
TEST_F(Layouts, PresetsGiveBlendTheirOwnRenders) {
  for (const char* preset : {"T", "F", "D", "C", "S"})
    save(std::string("set/scene_1_") + preset + "_CS.png", lit_greys({1.2, 0.9, 0.5}));
  save("set/scene_1_G_AS.png", lit_greys(kOnes * 0.935));
  save("set/scene_2_D_CS.png", room());
  save("set/scene_3_G_AS.png", room());
  const Evaluation found = evaluate("set", {.name = "none,grey-world,blend"});
  EXPECT_THAT(found.faults, ElementsAre("set: there is no daylight render for scene_3_G_AS.png",
                                        "set: there is no truth for scene_2_D_CS.png"));
  const double untouched = errors(found, "delta_e", 0)[0];
  EXPECT_GT(untouched, 10);
  EXPECT_LT(errors(found, "delta_e", 1)[0], 1);
  EXPECT_NEAR(errors(found, "delta_e", 2)[0], untouched, 0.05);

  fs::remove("set/scene_1_F_CS.png");
  EXPECT_THAT(error_of([] { evaluate("set", {.name = "blend"}); }),
              HasSubstr("no render at the preset fluorescent"));
  EXPECT_LT(errors(evaluate("set", {.name = "blend"}, {.post_capture = true}), "delta_e")[0], untouched - 1);
  EXPECT_THAT(error_of([] { evaluate("set", kNone, {.srgb = true}); }), HasSubstr("--srgb is for linear"));
}

TEST_F(Layouts, LightMapsCountKnownUnmaskedPixels) {
  const Vec3 lamp{1, 0.8, 0.5};
  save("set/img/a.png", counts([&](double x, double) { return lamp * (300 + 300 * x); }));
  save("set/groundtruth/a.png", counts([&](double x, double) {
         return x < 0.25 ? Vec3{} : x < 0.5 ? kOnes * 50000 : x < 0.75 ? lamp * 50000 : Vec3{50000, 0, 0};
       }));
  save("set/masks/a.png",
       paint(32, 24, [](double x, double) { return x < 0.75 ? kOnes : Vec3{}; }, Sample::kU8, 1));
  save("set/img/b.png", room());
  const Evaluation found = evaluate("set", kNone, {.report = "r.html"});
  EXPECT_THAT(errors(found, "recovery"), near({angle(lamp, kOnes) / 2}, 1e-3));
  EXPECT_THAT(found.faults, ElementsAre("set/groundtruth: there is no picture for b.png"));
}

TEST_F(Layouts, EditsAreScoredInMiredAndTint) {
  save("set/a.png", lit_greys(kWideToSrgb * light_of({4000, 10}), 96, 72));
  save("set/unlisted.png", room());
  store("set/edits.csv",
        "image;shot_kelvin;shot_tint;edit_kelvin;edit_tint\na;6504;5;4000;1\nlost;5000;0;5000;0\n");
  const Evaluation found = evaluate("set", {.name = "none,grey-world"}, {.report = "report.html"});
  EXPECT_NEAR(errors(found, "mired", 0)[0], 96.2, 0.1);
  EXPECT_NEAR(errors(found, "tint", 0)[0], 4, 0.01);
  EXPECT_LT(errors(found, "mired", 1)[0], 3);
  EXPECT_EQ(errors(found, "far_off", 0)[0], 100);
  EXPECT_EQ(errors(found, "far_off", 1)[0], 0);
  EXPECT_EQ(errors(found, "worse", 0)[0], 0);
  EXPECT_THAT(found.faults,
              ElementsAre(HasSubstr("no picture for lost"), HasSubstr("no row for unlisted.png")));
}

TEST_F(Layouts, TakingOutALightThatThePhotographerKeptIsWorse) {
  save("set/a.png", lit_greys(kWideToSrgb * light_of({4000, 10}), 96, 72));
  store("set/edits.csv", "image,shot_kelvin,shot_tint,edit_kelvin,edit_tint\na,5000,0,5000,0\n");
  EXPECT_EQ(errors(evaluate("set", {.name = "grey-world"}), "worse")[0], 100);
}

TEST_F(Layouts, WhitesAreScoredInTheirBoxes) {
  Image picture(8, 4, 3);
  for (int i = 0; i < 32; ++i)
    std::ranges::copy(i % 8 < 4 ? Bytes{200, 200, 200} : Bytes{200, 200, 0}, picture.row(i / 8) + i % 8 * 3);
  for (const char* name : {"set/a.png", "set/b.png", "set/c.png"}) save(name, picture);
  store("set/whites.csv", "image,x,y,width,height\na,0,0,4,4\nb.png,0,0,2,2\nb.png,4,1,4,3\nc,6,0,3,1\n");
  const Evaluation found = evaluate("set", {.name = "none"}, {.report = "report.html"});
  EXPECT_THAT(errors(found, "whites"), near({0, 35.26 / 2}, 0.01));
  EXPECT_THAT(found.faults, ElementsAre(HasSubstr("lies outside")));
}

TEST(Metrics, ColourLeavesOutBrightnessAndBlackOrClippedPixels) {
  Image result(4, 1, 3);
  Image truth(4, 1, 3);
  std::ranges::copy(Bytes{100, 50, 50, 100, 100, 100, 20, 0, 0, 100, 0, 0}, result.row(0));
  std::ranges::copy(Bytes{200, 100, 100, 200, 200, 0, 90, 90, 90, 255, 255, 255}, truth.row(0));
  const Scores scores = compare_colours(result, truth);
  EXPECT_NEAR(scores.at("colour"), 35.26 / 2, 0.01);
  EXPECT_NEAR(scores.at("saturation"), 100 * 0.5 / 1.5, 0.1);
}

TEST_F(Layouts, ANameThatIsNotUtf8LeavesTheReportWhole) {
  save("set/caf\xE9.png", room());
  evaluate("set", {.name = "none"}, {.good_photos = true, .report = "report.html"});
  const Bytes report = load("report.html");
  EXPECT_EQ(as_utf8(text_of(report)), text_of(report));
  EXPECT_NE(text_of(report).find("caf\uFFFD.png"), std::string_view::npos);
}

TEST_F(Layouts, PairsMatchByNameAtAnySizeAndFormat) {
  save("set/before/a.tif", lit_greys({1.2, 0.9, 0.5}, 96, 72));
  save("set/after/a.PNG", lit_greys(kOnes * 0.935, 61, 46));
  save("set/before/cropped.png", room(48, 32));
  save("set/after/cropped.png", room(32, 32));
  save("set/before/new.jpg", room());
  save("set/after/old.jpg", room());
  store("set/before/a.xmp", "a sidecar");
  store("set/before/._a.tif", "hidden");
  const Evaluation found = evaluate("set", {.name = "none,grey-world"});
  EXPECT_THAT(found.pictures, ElementsAre("a.tif"));
  EXPECT_GT(errors(found, "delta_e", 0)[0], 10);
  EXPECT_LT(errors(found, "delta_e", 1)[0], 1);
  EXPECT_THAT(found.faults, ElementsAre("set/after: there is no picture for new.jpg",
                                        "set/before: there is no picture for old.jpg",
                                        HasSubstr("cropped.png: is cropped")));
}

TEST_F(Layouts, GoodPhotosAreTheirOwnTruthAndResultsAreCorrectedAgain) {
  save("set/10.png", lit_greys({1.2, 0.9, 0.5}));
  save("set/9.png", lit_greys(kOnes));
  EXPECT_THAT(error_of([] { evaluate("set"); }), HasSubstr("not a known data set"));
  EXPECT_THAT(error_of([] { evaluate("nowhere"); }), HasSubstr("no such folder"));
  const Evaluation found =
      evaluate("set", {.name = "none,grey-world,field"}, {.good_photos = true, .again = true});
  EXPECT_THAT(found.pictures, ElementsAre("9.png", "10.png"));
  EXPECT_THAT(errors(found, "delta_e", 0), ElementsAre(0, 0));
  EXPECT_THAT(errors(found, "delta_e", 1), ElementsAre(0, testing::Gt(10)));
  EXPECT_THAT(errors(found, "again", 1), near({0, 0}, 0.3));
  const Image once = corrected(lit_greys({1.2, 0.9, 0.5}));
  EXPECT_NEAR(errors(found, "again", 2)[1], compare_pictures(corrected(once), once).at("delta_e"), 1e-6);
}

using Report = InFolder;

TEST_F(Report, HoldsEverythingItselfAndKeepsNamesAsText) {
  save("<b>/=1+1,\"x\".png", lit_greys({1.1, 1, 0.9}));
  save("<b>/<script>&{}.png", lit_greys({1.2, 0.9, 0.5}));
  save("<b>/grey.png", lit_greys(kOnes));
  const Evaluation found =
      evaluate("<b>", {.name = "grey-world,none"}, {.good_photos = true, .report = "r.html", .csv = "r.csv"});
  const std::string csv = text_in("r.csv");
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 7);
  EXPECT_THAT(csv, HasSubstr("\n\"'=1+1,\"\"x\"\".png\",none,0.0000,0.0000,0.0000\n"));

  const std::string page = text_in("r.html");
  const Errors& change = found.methods[0].errors.at("delta_e");
  for (const std::string& part : std::vector<std::string>{
           "<h1>&lt;b&gt;</h1>", "<b>Best</b>, delta_e 0.00: <bdi>grey.png", ": <bdi>=1+1,&quot;x&quot;.png",
           "<b>Worst</b>, delta_e " + decimal(change.statistics.max, 2) + ": <bdi>&lt;script&gt;&amp;{}.png",
           " ms", "<svg",
           decimal(change.statistics.mean, 2) + "<small>" + decimal(change.low.mean, 2) + "–" +
               decimal(change.high.mean, 2)}) {
    EXPECT_NE(page.find(part), std::string::npos) << part;
  }
  for (const char* part : {"<script", "://", "href", "nan<"})
    EXPECT_EQ(page.find(part), std::string::npos) << part;

  // Two methods, three pictures each, four views of each; the ninth is the worst input.
  EXPECT_EQ(must("grep -o 'src=\"data:image/jpeg;base64,[^\"]*' r.html | cut -d, -f2 >pictures\n"
                 "sed -n 9p pictures | base64 -d >worst.jpg; wc -l <pictures"),
            "24\n");
  EXPECT_LT(mean_difference(Photo::open("worst.jpg").image(), lit_greys({1.2, 0.9, 0.5})), 2);
}

}  // namespace
}  // namespace evenlight
