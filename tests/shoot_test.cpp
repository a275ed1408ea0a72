#include "support.h"

namespace evenlight {
namespace {

using Status = Result::Status;

class Shoots : public InFolder {
 protected:
  Shoots() {
    fs::create_directory("in");
    for (const int seed : {0, 1, 2})
      Photo(paint(96, 64, [&](double x, double y) {
        return lit_wall(x, y, seed);
      })).save("in/" + std::to_string(seed) + ".png");
  }
};

TEST_F(Shoots, AnEditIsUsedUnlessTheCommandLineSaysOtherwise) {
  Photo(paint(12, 8, [](double x, double) { return kOnes * (x < 0.5 ? 1 : 0); })).save("mask.png");
  must("evenlight correct in/0.png -o both.png --tint 20 --strength 0.5 --protect mask.png");
  must("evenlight correct in/0.png -o won.png --tint -9 --strength 0.5 --protect mask.png");
  must("evenlight correct in/0.png -o plain.png");
  must("evenlight edit in/0.png --tint 20 --protect mask.png && evenlight edit in/0.png --strength 0.5");
  must("rm mask.png && mv in moved");
  const auto gives = [&](const std::string& options, const char* wanted) {
    must("evenlight correct moved/0.png -o out.png --overwrite " + options);
    return largest_difference(Photo::open("out.png").image(), Photo::open(wanted).image()) == 0;
  };
  EXPECT_TRUE(gives("", "both.png"));
  EXPECT_TRUE(gives("--tint -9", "won.png"));
  EXPECT_TRUE(gives("--no-edits", "plain.png"));
  must("evenlight edit moved/0.png --reset --no-judge");
  EXPECT_THAT(must("evenlight estimate moved/0.png --json"), HasSubstr(R"("confidence":null)"));
  EXPECT_THAT(must("evenlight estimate moved/0.png --json --judge"), testing::Not(HasSubstr("null")));
  EXPECT_THAT(run("evenlight edit - --tint 5 < plain.png").err, HasSubstr("cannot have an edit"));
  must("evenlight edit moved --reset");
  EXPECT_EQ(files_in("moved").size(), 3);
}

TEST_F(Shoots, ADamagedEditFailsItsPhotoAloneAndIsKept) {
  store("in/1.png.evenlight", "{\"format\":");
  const Outcome outcome = run("evenlight correct in -o out --match");
  EXPECT_THAT(outcome.err, HasSubstr("in/1.png.evenlight: the edit is damaged"));
  EXPECT_EQ(files_in("out"), (std::vector<std::string>{"0.png", "2.png"}));
  EXPECT_EQ(run("evenlight edit in/1.png --tint 5").status, 1);
  EXPECT_EQ(text_of(load("in/1.png.evenlight")), "{\"format\":");
}

TEST_F(Shoots, AChangedEditIsRedoneButNotOverSomeoneElsesChange) {
  must("evenlight correct in -o out");
  must("echo retouched >> out/2.png && evenlight edit in/1.png in/2.png --temperature 500");
  const Bytes retouched = load("out/2.png");
  const std::vector<Result> results = Shoot({"in"}, "out").correct();
  EXPECT_EQ(results[0].status, Status::kSkipped);
  EXPECT_TRUE(results[0].confidence);
  EXPECT_EQ(results[1].status, Status::kCorrected);
  EXPECT_EQ(results[2].error.value_or(Error(Error::Code::kIo, "")).code(), Error::Code::kExists);
  EXPECT_EQ(load("out/2.png"), retouched);
}

TEST_F(Shoots, AnUnchangedPhotoIsSaidToBeAndIsRedoneOnceEdited) {
  const std::string correct = "evenlight correct in -o out --method none ";
  EXPECT_THAT(must(correct), HasSubstr("0 corrected, 3 unchanged"));
  EXPECT_THAT(must(correct + "--dry-run"), HasSubstr("0 to correct, 3 already done"));
  must("evenlight edit in/0.png --tint 30");
  EXPECT_THAT(must(correct + "--dry-run"), HasSubstr("1 to correct, 2 already done"));
  EXPECT_THAT(must(correct), HasSubstr("1 corrected, 2 already done"));
}

TEST_F(Shoots, ItsOwnCopyIsRedoneAndABackupIsNot) {
  must("cp -r in backup && evenlight edit in/0.png --strength 0");
  EXPECT_THAT(must("evenlight correct in -o out"), HasSubstr("2 corrected, 1 unchanged"));
  must("evenlight edit in/0.png --reset && evenlight edit in/1.png --tint 30");
  EXPECT_THAT(must("evenlight correct in -o out"), HasSubstr("2 corrected, 1 already done"));
  EXPECT_THAT(run("evenlight correct in -o backup --match").out, HasSubstr("3 failed"));
  EXPECT_EQ(load("backup/1.png"), load("in/1.png"));
}

TEST_F(Shoots, AnOutputIsKnownByItsInputAndRecipe) {
  const Corrector corrector;
  const std::string& recipe = corrector.settings().save.recipe;
  EXPECT_TRUE(run_job(corrector, {"in/0.png", "out/0.png"}));
  EXPECT_FALSE(run_job(corrector, {"in/0.png", "out/0.png"}));
  EXPECT_TRUE(is_made_from("out/0.png", "in/0.png", recipe));
  EXPECT_FALSE(is_made_from("out/0.png", "in/1.png", recipe));
  EXPECT_FALSE(is_made_from("out/0.png", "in/0.png", "another"));
}

TEST_F(Shoots, EarlierResultsAreNoInputButCanBeNamed) {
  Photo(paint(64, 64, [](double x, double) { return kOnes * x; })).save("in/grey.png");
  must("evenlight correct in -o in/corrected");
  EXPECT_EQ(Shoot({"in"}, "out").size(), 4);
  EXPECT_EQ(Shoot({"in/corrected"}, "web").size(), 4);
  must("rm -r in/corrected && evenlight correct in -o in/copied --method none");
  EXPECT_EQ(Shoot({"in"}, "out").size(), 4);
}

TEST_F(Shoots, TwoAtOnceBothSucceed) {
  for (int i = 3; i < 30; ++i) fs::copy_file("in/0.png", "in/" + std::to_string(i) + ".png");
  must("evenlight correct in -o out & evenlight correct in -o out && wait $!");
  EXPECT_EQ(files_in("out").size(), 30);
}

TEST_F(Shoots, NamesThatADiskMayTakeForOneDoNotClash) {
  fs::rename("in/0.png", "in/É.png");
  fs::rename("in/1.png", "in/é.png");
  must("evenlight correct in -o out");
  EXPECT_EQ(files_in("out"), (std::vector<std::string>{"2.png", "É.png", "é_2.png"}));
}

TEST_F(Shoots, NoFileThatIsReadIsReplaced) {
  fs::copy_file("in/1.png", "m.png");
  for (const char* command :
       {"correct in/0.png --protect m.png -o m.png", "correct in/0.png --like m.png -o m.png",
        "estimate in/0.png --protect m.png --map m.png"})
    EXPECT_THAT(run(std::string("evenlight ") + command + " --overwrite").err, HasSubstr("never replaced"));
  EXPECT_EQ(load("m.png"), load("in/1.png"));
}

TEST_F(Shoots, TheCallbackCancelsAtEveryStage) {
  for (const auto stage :
       {Progress::Stage::kLooking, Progress::Stage::kMatching, Progress::Stage::kCorrecting}) {
    const auto until = [&](const Progress& progress) {
      return progress.stage != stage || progress.done == 0;
    };
    const std::vector<Result> results =
        Shoot({"in"}, "out", {.match = true}).correct({.on_progress = until, .jobs = 1});
    EXPECT_EQ(std::ranges::count(results, Status::kCancelled, &Result::status),
              stage == Progress::Stage::kCorrecting ? 2 : 3);
  }
  const auto throws = [](const Progress& /*progress*/) -> bool { throw Error(Error::Code::kIo, "mine"); };
  EXPECT_EQ(error_of([&] { Shoot({"in"}, "out").correct({.on_progress = throws}); }), "mine");
}

TEST_F(Shoots, EstimateTakesFoldersAndGoesOnAfterABadFile) {
  store("in/1.png", "damaged");
  const Outcome outcome = run("evenlight estimate in --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::MatchesRegex(
                               R"(."file":"in/0.png","method.*."file":"in/1.png","error.*"in/2.png".*)"));
}

TEST_F(Shoots, LikeGivesAnotherFrameTheLeadersLookWithItsEdit) {
  Photo(paint(240, 160, [](double x, double y) { return lit_wall(x, y); })).save("leader.png");
  Photo(paint(240, 160, [](double x, double y) {
    return lit_wall(x, y) * Vec3{0.9, 1, 1.1};
  })).save("other.png");
  must("evenlight edit leader.png --temperature 900 --neutral 50%,4%,all");
  must(
      "evenlight correct leader.png other.png -o alone && evenlight correct leader.png other.png -o out "
      "--like leader.png");
  const auto apart = [](const char* a, const char* b) {
    return mean_difference(Photo::open(a).image(), Photo::open(b).image());
  };
  EXPECT_EQ(apart("out/leader.png", "alone/leader.png"), 0);
  EXPECT_GT(apart("alone/leader.png", "alone/other.png"), 3);
  EXPECT_LT(apart("out/leader.png", "out/other.png"), 1.5);
}

TEST_F(Shoots, AnUnreadableLeaderFailsItsFollowersAlone) {
  must("cp in/0.png leader.png && evenlight edit in/1.png --like leader.png && truncate -s 200 leader.png");
  const Outcome outcome = run("evenlight correct in -o out");
  EXPECT_THAT(outcome.err, HasSubstr("in/1.png: is to look like in/../leader.png: "));
  EXPECT_THAT(outcome.out, HasSubstr("2 corrected, 1 failed"));
  EXPECT_THAT(run("evenlight correct - -o - --like in/0.png < in/2.png").err, HasSubstr("photos on disk"));
  EXPECT_EQ(run("evenlight correct in -o out --like gone.png").err,
            "evenlight: gone.png: the photo to look like is missing, or is no photo\n");
}

TEST_F(Shoots, TheFollowerOfAFollowerGetsTheFirstLeadersLook) {
  must("evenlight edit in/0.png --tint 30 && evenlight correct in -o direct --like in/0.png");
  must("evenlight edit in/1.png --like in/0.png && evenlight edit in/2.png --like in/1.png");
  must("evenlight correct in -o chained");
  for (const std::string name : {"/1.png", "/2.png"})
    EXPECT_EQ(largest_difference(Photo::open("chained" + name).image(), Photo::open("direct" + name).image()),
              0);
  EXPECT_THAT(must("evenlight edit in/0.png --like in/2.png && evenlight correct in -o ring"),
              HasSubstr("3 corrected"));
}

TEST_F(Shoots, EstimateAndALightFileGiveWhatCorrectGivesAFollower) {
  must("evenlight edit in/1.png --like in/0.png && evenlight estimate in/1.png --save 1.light");
  must("evenlight correct in/1.png -o led.png && evenlight correct in/1.png -o lit.png --light 1.light");
  EXPECT_EQ(largest_difference(Photo::open("led.png").image(), Photo::open("lit.png").image()), 0);
}

TEST_F(Shoots, MatchingCountsOnwardsThroughAllGroups) {
  must("cp in/0.png in/3.png && evenlight edit in/0.png in/3.png --group hall");
  std::vector<std::size_t> done;
  const auto note = [&](const Progress& progress) {
    if (progress.stage == Progress::Stage::kMatching && progress.total == 4) done.push_back(progress.done);
    return true;
  };
  Shoot({"in"}, "out", {.match = true}).match({.on_progress = note});
  EXPECT_TRUE(std::ranges::is_sorted(done));
  EXPECT_THAT(done, testing::Contains(4));
}

TEST_F(Shoots, ANamedGroupIsMatchedWithoutTheOption) {
  must("evenlight edit in/0.png in/2.png --group hall");
  EXPECT_EQ(Shoot({"in"}, "out").match(), (std::vector{1, 0, 1}));
}

TEST_F(Shoots, ItSaysWhenNothingMatched) {
  fs::remove("in/2.png");
  Photo(paint(96, 64, [](double x, double y) {
    return Vec3{0.05, 0.2 + x / 2, y / 3};
  })).save("in/1.png", {.overwrite = true});
  EXPECT_THAT(must("evenlight correct in -o out --match"), HasSubstr("nothing matched"));
}

}  // namespace
}  // namespace evenlight
