#include <nlohmann/json.hpp>

#include "sensor.h"

namespace evenlight {
namespace {

using Names = std::vector<std::string>;

class Batch : public InFolder {
 protected:
  static void add(const fs::path& path, int seed = 0) {
    fs::create_directories(path.parent_path());
    Photo(paint(48, 32, [&](double x, double y) {
      return lit_wall(x, y, seed);
    })).save(path, {.overwrite = true});
  }

  static void add_many(int count) {
    add("in/0.jpg");
    for (int i = 1; i < count; ++i) fs::copy_file("in/0.jpg", "in/" + std::to_string(i) + ".jpg");
  }

  // Sends a signal once the batch has reported so many files.
  Outcome interrupted(const std::string& signal, int after) {
    return run(
        "set -m; rm -f lines; mkfifo lines; evenlight correct in -o out --json >lines &\n"
        "{ for i in $(seq " +
        std::to_string(after) + "); do read -r; done; kill -" + signal + " $!; cat; } <lines; wait $!");
  }
};

TEST_F(Batch, KeepsTheTreeAndPassesOverWhatIsNoPhoto) {
  for (const char* name :
       {"in/a.jpg", "in/b/c/d.png", "in/.hidden/e.jpg", "in/._a.jpg", "in/a.thm", "in/nameless"})
    add(name);
  store("in/a.jpg.xmp", "<xmp/>");
  store("in/notes.txt", "text");
  must("mkfifo in/pipe.jpg; ln -s .. in/b/loop");
  EXPECT_THAT(must("evenlight correct in -o in/out"), HasSubstr("3 corrected, 2 other files passed over"));
  EXPECT_THAT(must("evenlight correct in -o in/out"), HasSubstr("0 corrected, 3 already done"));
  EXPECT_EQ(files_in("in/out"), (Names{"a.jpg", "b/c/d.png", "nameless.png"}));
  must("evenlight correct in/a.jpg in/a.jpg.xmp in/b/c/ ./in/a.jpg -o two");
  EXPECT_EQ(files_in("two"), (Names{"a.jpg", "c/d.png"}));
}

TEST_F(Batch, FollowsLinksUnlessToldToStayInside) {
  add("in/a.jpg");
  add("in-other/b.jpg");
  must("ln -s a.jpg in/c.jpg; ln -s ../in-other in/d; ln -s ../in-other/b.jpg in/e.jpg");
  EXPECT_EQ(make_plan({"in"}, "out").jobs.size(), 4);
  EXPECT_EQ(make_plan({"in/"}, "out", {}, true).jobs.size(), 2);
}

TEST_F(Batch, OutputsNeverShareAName) {
  add("in/IMG_1.JPG");
  add("in/img_1.jpg");
  add("in/IMG_1_dng.jpg");
  store("in/IMG_1.dng", dng_of([](double x, double y) { return lit_wall(x, y); }));
  must("evenlight correct in -o out --overwrite; evenlight correct in/IMG_1.* -o png --format png");
  EXPECT_EQ(files_in("out"), (Names{"IMG_1.JPG", "IMG_1_dng.jpg", "IMG_1_dng_2.jpg", "img_1_2.jpg"}));
  EXPECT_EQ(files_in("png"), (Names{"IMG_1_JPG.png", "IMG_1_dng.png"}));
}

TEST_F(Batch, AnyFileNameWorks) {
  Names names{"-o.jpg",      "$(touch x) 'a' \"b\".jpg", "line\nbreak\x1b[2J.jpg",
              "caf\xe9.jpg", "台所[1],%s.jpg",           std::string(251, 'n') + ".jpg"};
  for (const std::string& name : names) add("in/" + name);
  std::istringstream lines(must("cd in; evenlight correct --json -o ../out -- *"));
  for (std::string line; std::getline(lines, line);)
    EXPECT_EQ(nlohmann::json::parse(line)["status"], "corrected");
  std::sort(names.begin(), names.end());
  EXPECT_EQ(files_in("out"), names);
  add("[2024,a]/a.jpg");
  add("++/b.jpg");
  EXPECT_THAT(must("evenlight correct '[2024,a]' ++ -o odd"), HasSubstr("2 corrected"));
  store("bad/a\nb.jpg", "");
  EXPECT_EQ(run("evenlight correct bad -o out").err, "evenlight: bad/a\\x0ab.jpg: the file is empty\n");
}

TEST_F(Batch, OnlyTheSameInputAndSettingsCountAsFinished) {
  add("in/a.png");
  add("masks/a.png");
  for (const std::string format : {"jpeg", "png", "tiff", "webp", "avif", "dng"}) {
    const std::string command =
        "evenlight correct in --protect masks/a.png -o " + format + " --format " + format;
    must(command);
    EXPECT_THAT(must(command + " --jobs 1"), HasSubstr("1 already done")) << format;
    EXPECT_THAT(run(command + " --strength 0.5").err, HasSubstr("already exists")) << format;
    must("truncate -s -1 " + format + "/*");
    EXPECT_EQ(run(command).status, 1) << format;
  }
  for (const char* changed : {"in/a.png", "masks/a.png"}) {
    must("evenlight correct in --protect masks/a.png -o out --overwrite");
    add(changed, 1);
    EXPECT_EQ(run("evenlight correct in --protect masks/a.png -o out").status, 1) << changed;
  }
}

TEST_F(Batch, AnUnchangedCopyCountsAsFinished) {
  fs::create_directory("in");
  Photo(room(48, 32, Sample::kU8, 1)).save("in/grey.jpg");
  must("evenlight correct in -o out");
  EXPECT_THAT(must("evenlight correct in -o out"), HasSubstr("1 already done"));
}

TEST_F(Batch, NeedsAnInput) {
  EXPECT_EQ(error_of([] { make_plan({}, "out/"); }), "there is no input");
}

TEST_F(Batch, ADryRunWritesNothing) {
  add("in/a.png");
  EXPECT_THAT(must("evenlight correct in -o out --dry-run --format jpeg"),
              testing::StartsWith("in/a.png -> out/a.jpg\n1 to correct"));
  EXPECT_THAT(run("evenlight correct in gone.jpg -o out --dry-run").err, HasSubstr("gone.jpg: No such file"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_F(Batch, SurvivesDamagedFilesAndThreeKills) {
  add_many(200);
  const Bytes whole = load("in/0.jpg");
  for (int i = 0; i < 10; ++i)
    store("in/" + std::to_string(i * 20 + 5) + ".jpg", ByteSpan(whole).first(whole.size() * i / 10));
  for (const int after : {20, 60, 100}) interrupted("KILL", after);
  const Outcome outcome = run("evenlight correct in -o out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 10);
  for (int i = 0; i < 10; ++i)
    EXPECT_THAT(outcome.err, HasSubstr("in/" + std::to_string(i * 20 + 5) + ".jpg: "));
  EXPECT_EQ(files_in("out").size(), 190);
  EXPECT_EQ(Photo::open("out/0.jpg").image().width, 48);
  for (const std::string& name : files_in("out")) EXPECT_EQ(load("out/" + name), load("out/0.jpg"));
}

// The report of so many files does not fit in a pipe, so the batch cannot end before the signal.
TEST_F(Batch, CtrlCStopsCleanly) {
  add_many(2000);
  const Outcome outcome = interrupted("INT", 1);
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(outcome.err, HasSubstr("left for the next run"));
  EXPECT_THAT(outcome.err, testing::StartsWith(std::to_string(files_in("out").size()) + " corrected"));
}

}  // namespace
}  // namespace evenlight
