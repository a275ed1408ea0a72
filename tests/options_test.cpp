#include "support.h"

namespace evenlight {
namespace {

class Options : public InFolder {};

// A value that differs from the default, for every kind of option.
std::string other_value(const OptionInfo& option) {
  using enum OptionInfo::Kind;
  switch (option.kind) {
    case kFlag:
      return option.usual == "true" ? "false" : "true";
    case kNumber:
      return option.least == 1 ? "2" : "0.5";
    case kWhole:
      return "50";
    case kChoice:
      return option.choices[1];
    case kFile:
      return option.name == "light" ? "a.light" : "mask.png";
    case kText:
      return "hall";
    case kSpots:
      return "10%,20%,5%";
    case kStrokes:
      return "warmer 5% 10%,20% 30%,20%";
  }
  return "";
}

TEST_F(Options, EachIsInTheHelpAndGoesThroughAnEditIntoTheRecipe) {
  Photo(room()).save("mask.png");
  LightFile{random_light(2, 2, 1)}.save("a.light");
  const std::string help = must("evenlight correct --help");
  for (const OptionInfo& option : all_options()) {
    SCOPED_TRACE(option.name);
    EXPECT_THAT(help, HasSubstr((option.usual == "true" ? "--no-" : "--") + option.name + ' '));
    if (!option.in_edits) {
      EXPECT_THAT(error_of([&] { Edit().set(option.name, other_value(option)); }), HasSubstr("cannot hold"));
      continue;
    }
    Settings direct;
    if (!option.methods.empty()) direct.method.name = option.methods.front();
    const Settings plain = direct;
    direct.set(option.name, other_value(option));
    Edit edit;
    if (!option.methods.empty()) edit.set("method", plain.method.name);
    edit.set(option.name, other_value(option));
    EXPECT_EQ(Edit::parse(edit.json()), edit);
    const auto recipe = [](const Settings& settings) {
      return Corrector(settings, Estimator()).settings().save.recipe;
    };
    EXPECT_EQ(recipe(edit.under({})), recipe(direct));
    EXPECT_EQ(recipe(plain) == recipe(direct), option.group == OptionInfo::Group::kShoot);
  }
}

TEST_F(Options, SpotsAndStrokesAreReadOrRefusedByName) {
  Settings settings;
  settings.set("neutral", "3,4,all");
  settings.set("brush", "as-shot  5% 10%,20% 7,8");
  EXPECT_EQ(settings.controls.neutral, (std::vector<Spot>{{3, 4, false, Spot::kWholePhoto}}));
  EXPECT_EQ(settings.controls.brush,
            (std::vector<Stroke>{{Stroke::Effect::kAsShot, 0.05, {{0.1, 0.2, true}, {7, 8}}}}));
  const auto refusal = [&](const char* name, const char* value) {
    return error_of([&] { settings.set(name, value); });
  };
  EXPECT_THAT(refusal("neutral", "1,2,3"), HasSubstr("reach"));
  EXPECT_THAT(refusal("brush", "hotter 5% 1,1"), HasSubstr("one of neutral, as-shot, warmer, cooler"));
  EXPECT_THAT(refusal("brush", "warmer 0% 1,1"), HasSubstr("radius"));
  EXPECT_THAT(refusal("brighten", "nan"), HasSubstr("between 0 and 2"));
  EXPECT_EQ(settings.controls.brush.size(), 1);
}

TEST_F(Options, AnEditThatWouldNotOpenIsNotSaved) {
  Edit kept;
  kept.set("tint", "5");
  kept.save("a.jpg");
  const auto refusal = [](const Edit& edit) { return error_of([&] { edit.save("a.jpg"); }); };

  Edit unfit;
  unfit.set("norm", "2");
  EXPECT_THAT(refusal(unfit), HasSubstr("takes no norm"));
  Edit crowded;
  for (int i = 0; i <= 1000; ++i) crowded.set("neutral", "1,1");
  EXPECT_THAT(refusal(crowded), HasSubstr("the number of spots"));

  // Each fits alone. Readers pass over what follows a file's end.
  Photo(room()).save("protect", {.format = Format::kJpeg});
  LightFile().save("light");
  Edit large;
  for (const char* name : {"protect", "light"}) {
    fs::resize_file(name, 25 << 20);
    large.set(name, name);
  }
  EXPECT_THAT(refusal(large), HasSubstr("larger than 64 MiB"));
  EXPECT_EQ(Edit::open("a.jpg"), kept);
}

TEST_F(Options, AnEditOfVersionOneOpensAndADamagedOneIsNamed) {
  const auto text = [](const std::string& options, int version = 1) {
    return R"({"format":"evenlight-edit","version":)" + std::to_string(version) + R"(,"options":{)" +
           options + "}}";
  };
  const Settings settings =
      Edit::parse("\xEF\xBB\xBF" + text(R"("strength":0.8,"judge":false,"neutral":["10%,20%"])")).under({});
  EXPECT_EQ(settings.controls.strength, 0.8);
  EXPECT_FALSE(settings.method.judge);
  EXPECT_EQ(settings.controls.neutral.size(), 1);
  for (const std::string& bad :
       {text(R"("strength":7)"), text(R"("glow":1)"), text(R"("neutral":3)"), text(R"("method":"x")"),
        text(R"("weights":"w")"), text("").substr(0, 30), std::string(99999, '[')})
    EXPECT_THAT(error_of([&] { Edit::parse(bad); }), HasSubstr("the edit is damaged")) << bad.substr(0, 80);
  EXPECT_THAT(error_of([&] { Edit::parse(text("", 2)); }), HasSubstr("later release"));
}

}  // namespace
}  // namespace evenlight
