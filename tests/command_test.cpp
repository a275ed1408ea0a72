#include <nlohmann/json.hpp>

#include "support.h"

namespace evenlight {
namespace {

class Command : public InFolder {
 protected:
  Command() { Photo(room()).save("in.png"); }
};

TEST_F(Command, GivesTheLibrarysPixelsThroughFilesAndPipes) {
  EXPECT_EQ(must("evenlight correct in.png -o out.png"), "");
  must("cat in.png | evenlight correct - -o - >piped.png");
  EXPECT_EQ(largest_difference(Photo::open("out.png").image(), corrected(room())), 0);
  EXPECT_EQ(load("piped.png"), load("out.png"));
}

TEST_F(Command, PassesOnEveryControl) {
  Photo(Image(96, 64)).save("mask.png");
  must(
      "evenlight correct --keep-warmth in.png -o out.png --strength 0.8 --local 0.7 --temperature -300 "
      "--tint +4 "
      "--neutral 1,1 --neutral 90%,3% --protect mask.png --method grey-edge --norm 2");
  const Controls controls{0.7, {{1, 1}, {0.9, 0.03, true}}, 0.35, 0.8, -300, 4, Image(96, 64)};
  const Light light = Estimator({.name = "grey-edge", .norm = 2}).estimate(room());
  EXPECT_EQ(
      largest_difference(Photo::open("out.png").image(), applied(adjust(light, room(), controls), room())),
      0);
}

TEST_F(Command, NeverReplacesAnInput) {
  const Bytes before = load("in.png");
  must("ln in.png hard.png; ln -s in.png soft.png");
  for (const std::string words :
       {"correct in.png -o in.png", "correct in.png -o .", "correct in.png -o hard.png",
        "correct soft.png -o in.png", "correct - -o in.png <in.png", "correct . -o ./",
        "estimate in.png --map in.png", "estimate in.png --save soft.png", "correct in.png hard.png -o ."}) {
    const Outcome outcome = run("evenlight " + words + " --overwrite");
    EXPECT_NE(outcome.status, 0) << words;
    EXPECT_THAT(outcome.err, HasSubstr("never replaced")) << words;
  }
  EXPECT_EQ(load("in.png"), before);
}

TEST_F(Command, ReplacesAnOutputOnlyWhenTold) {
  store("out.png", "precious");
  const Outcome outcome = run("evenlight correct in.png -o out.png");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "evenlight: out.png: already exists; --overwrite replaces it\n");
  EXPECT_EQ(text_of(load("out.png")), "precious");
  must("evenlight correct in.png -o out.png --overwrite");
  EXPECT_EQ(Photo::open("out.png").image().width, 96);
}

TEST_F(Command, AFullDiskLeavesTheOldOutput) {
  for (const std::string name : {"o.jpg", "o.png", "o.tif", "o.webp", "o.avif", "o.dng"}) {
    store(name, "old");
    const Outcome outcome = run("ulimit -f 1; evenlight correct in.png --quality 100 --overwrite -o " + name);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(name + ": File too large"));
    EXPECT_EQ(text_of(load(name)), "old");
  }
  EXPECT_EQ(files_in(".").size(), 7);
  EXPECT_EQ(run("evenlight correct in.png -o - >/dev/full").status, 1);
}

TEST_F(Command, BadUsageExitsWithTwoAndWritesNothing) {
  for (const std::string words :
       {"", "polish", "correct in.png", "correct in.png -o a.gif", "correct in.png -o a.heic",
        "correct in.png -o ''", "correct in.png -o a.jpg --format png", "correct in.png -o a.jpg --depth 16",
        "correct in.png -o a/ --method x", "correct in.png in.png -o -", "correct - -o a/",
        "correct in.png -o - --json", "correct in.png -o a/ --jobs 0", "correct in.png -o a/ --strength 9",
        "correct . -o in.png", "estimate in.png --json --map -"}) {
    const Outcome outcome = run("evenlight " + words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_NE(outcome.err, "") << words;
  }
  EXPECT_EQ(must("ls -A"), "in.png\n");
}

TEST_F(Command, EstimateDescribesAndDrawsTheLight) {
  Photo(paint(96, 64, [](double x, double) { return Vec3{0.4, 0.2, 0.08} * (0.5 + x); })).save("warm.png");
  const auto json =
      nlohmann::json::parse(must("evenlight estimate warm.png --json --map map.png --method grey-world"));
  EXPECT_LT(angle(json["rgb"].get<Vec3>(), {0.4, 0.2, 0.08}), 0.3);
  EXPECT_NEAR(json["kelvin"].get<double>(), 3150, 150);
  EXPECT_LT(json["mixed"].get<double>(), 0.01);
  EXPECT_LT(angle(linear_at(Photo::open("map.png").image(), 5, 5), {0.4, 0.2, 0.08}), 1);
}

TEST_F(Command, HasHelpAndAVersion) {
  EXPECT_EQ(must("evenlight --version"), std::string("evenlight ") + kVersion + '\n');
  for (const std::string command : {"", "correct", "estimate", "eval"})
    EXPECT_THAT(must("evenlight " + command + " --help"), HasSubstr("Example"));
}

}  // namespace
}  // namespace evenlight
