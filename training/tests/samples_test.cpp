#include <ATen/Parallel.h>

#include "colour/temperature.h"
#include "colour/transfer.h"
#include "methods/edits.h"
#include "methods/errors.h"
#include "methods/harm.h"
#include "samples/batch.h"
#include "simulator/lights.h"
#include "simulator/sensor.h"
#include "tests/support.h"

namespace evenlight::training {
namespace {

using Samples = InFolder;

Scenes training_scenes(const DataOptions& data, const Recipe& recipe) {
  return load_scenes(data, recipe, torch::kCPU).training;
}

Tensor tensor_of(const Vec3& colour) {
  return torch::tensor(at::ArrayRef<double>(colour), torch::kFloat).view({1, 3, 1, 1});
}

TEST_F(Samples, ColourArithmeticIsTheLibrarys) {
  for (const double code : {-.1, 0., .02, .2, 1.}) {
    EXPECT_NEAR(srgb_decode(torch::tensor(code)).item<double>(), srgb_to_linear(code), 1e-6);
    EXPECT_NEAR(srgb_encode(torch::tensor(code)).item<double>(), linear_to_srgb(code), 1e-6);
  }
  EXPECT_LT(largest_difference(tensor_of(light_at(400, -20)), tensor_of(light_of({2500, -20}))), .01);
}

TEST_F(Samples, EverySourceGivesPicturesInRange) {
  const Recipe recipe{.side = 40};
  const Batch batch = make_batch(training_scenes(small_data(), recipe), recipe, 100);
  EXPECT_EQ(batch.picture.sizes(), torch::IntArrayRef({100, 3, 40, 40}));
  for (const Tensor& pictures : {batch.picture, batch.truth}) {
    EXPECT_GE(pictures.min().item<double>(), 0);
    EXPECT_LE(pictures.index({~batch.is_raw.flatten()}).max().item<double>(), 1 + 1e-5);
  }
  EXPECT_GT(batch.picture.max().item<double>(), 1.1) << "raw data keeps its headroom";
  EXPECT_TRUE(batch.light.isfinite().all().item<bool>());
  for (const Source source : {kMeasured, kPhotos, kRooms}) {
    EXPECT_NEAR((batch.source == static_cast<int>(source)).sum().item<double>(), 100 * recipe.mix[source], 1);
  }
}

TEST_F(Samples, DividingByTheLightGivesTheTruth) {
  const Recipe recipe{.side = 32, .masks = 0};
  const Batch batch = make_batch(training_scenes(small_data(), recipe), recipe, 100);
  const auto as_shot = angle(batch.picture, batch.truth).mean().item<double>();
  EXPECT_GT(as_shot, 5);
  EXPECT_LT(angle(batch.picture / colour_of(batch.light), batch.truth).mean().item<double>(), as_shot / 4);
}

TEST_F(Samples, PresetsRunFromBlueToWarmAndDaylightIsThePicture) {
  const Recipe recipe{.side = 32, .raw_measured = 0, .raw_other = 0, .presets = {2850, 5500, 7500}};
  const Batch batch = make_batch(training_scenes(small_data(), recipe), recipe, 20);
  EXPECT_LT(largest_difference(batch.renders[1], codes_of_wide(batch.picture)), 1e-3);
  const auto warmth = [&](int i) {
    return picture_mean(channel(batch.renders[i], 0) - channel(batch.renders[i], 2));
  };
  EXPECT_TRUE(((warmth(0) < warmth(1)) & (warmth(1) < warmth(2))).all().item<bool>());
}

TEST_F(Samples, BlownWindowsOftenStayWhiteInARoomWithACast) {
  const Tensor none = made_up_pictures(0, 16);
  const Tensor rooms = torch::full({4, 3, 16, 16}, 120, torch::kByte);
  rooms.slice(2, 0, 8).fill_(255);
  write_pack(folder / "windows.pack",
             {none, torch::empty({0, 3}), rooms, torch::full({4}, kIndoor), torch::ones({4}), none, none},
             98);
  const Recipe recipe{.side = 16, .smallest_crop = 1, .raw_other = 0, .masks = 0};
  const Batch batch = make_batch(training_scenes({folder / "windows.pack", "", 0}, recipe), recipe, 200);
  const Tensor casts = angle(batch.picture, torch::ones_like(batch.picture));
  const Tensor windows = casts.select(1, 2).mean(1).index({casts.select(1, 13).mean(1) > 10});
  ASSERT_GT(windows.numel(), 20);
  EXPECT_GT((windows < 1).sum().item<int>(), windows.numel() / 3);
}

TEST_F(Samples, ErrorsAreThoseOfKnownPictures) {
  const Tensor grey = torch::full({1, 3, 4, 4}, .18);
  const auto tinted = [&](double amount) {
    return grey * colour_of(torch::tensor({amount, -amount}).view({1, 2, 1, 1}));
  };
  EXPECT_NEAR(cast_left(tinted(.4), tinted(.1), grey).item<double>(), .25, .01);
  EXPECT_NEAR(cast_left(tinted(.4), tinted(-.2), grey).item<double>(), -.5, .01);
  const Tensor changes = mean_delta_e(torch::cat({grey, grey * 0}), torch::cat({grey, grey / .18}));
  EXPECT_LT(largest_difference(changes, torch::tensor({0., 100.})), .01);
}

TEST_F(Samples, SunsetsNeedNoCorrection) {
  const Tensor none = made_up_pictures(0, 16);
  write_pack(folder / "sunsets.pack",
             {none, torch::empty({0, 3}), made_up_pictures(4, 16), torch::full({4}, kSunset),
              torch::ones({4}), none, none},
             98);
  const Recipe recipe{.side = 16, .raw_other = 0, .masks = 0};
  const Batch batch = make_batch(training_scenes({folder / "sunsets.pack", "", 0}, recipe), recipe, 50);
  EXPECT_TRUE((batch.kind == kSunset).all().item<bool>());
  EXPECT_LT(angle(picture_mean(batch.picture), picture_mean(batch.truth)).max().item<double>(), .2);
}

TEST_F(Samples, StageLightsAreNeverALampsAmber) {
  Dice dice(1);
  std::vector<Tensor> drawn(500);
  for (Tensor& colour : drawn) colour = tensor_of(stage_colour(dice));
  const Tensor colours = torch::cat(drawn);
  const Tensor lamp = torch::tensor({1., .5, .15}, torch::kFloat).view({1, 3, 1, 1});
  EXPECT_GT(angle(colours, lamp.expand_as(colours)).min().item<double>(), 12);
  EXPECT_GT((colours.amax(1) / colours.amin(1)).min().item<double>(), 8);
}

TEST_F(Samples, HarmIsMeasuredOnSunsetsAndOnSkinOfEachTone) {
  Pack pack;
  pack.photos =
      torch::tensor({235, 195, 170, 175, 125, 95, 80, 52, 38, 230, 140, 40, 128, 128, 128}, torch::kByte)
          .view({5, 3, 1, 1})
          .repeat({1, 1, 32, 32});
  pack.kinds = torch::tensor(std::vector<float>{kFace, kFace, kFace, kSunset, kIndoor});
  pack.repeats = torch::ones({5});
  const auto figures = [&](const std::function<Tensor(const Tensor&)>& correct) {
    const Figures list = harm_to_photos(pack, 32, correct);
    return std::map(list.begin(), list.end());
  };
  auto idle = figures([](const Tensor& pictures) { return pictures; });
  EXPECT_EQ(idle.at("sunsets_spoilt") + idle.at("skin_harm"), 0);
  EXPECT_GT(idle.at("skin_as_shot"), 5);
  EXPECT_NEAR(idle.at("skin_dark") + idle.at("skin_medium") + idle.at("skin_light"),
              3 * idle.at("skin_as_shot"), 1e-3);
  auto bluer =
      figures([](const Tensor& pictures) { return pictures * torch::tensor({1, 1, 2}).view({3, 1, 1}); });
  EXPECT_EQ(bluer.at("sunsets_spoilt"), 1);
  EXPECT_GT(bluer.at("skin_harm"), 30);
}

TEST_F(Samples, PairsKeepTheirOwnCast) {
  const Tensor none = made_up_pictures(0, 16);
  const Tensor after = torch::full({4, 3, 16, 16}, 120, torch::kByte);
  const Tensor before = torch::tensor({140, 120, 80}, torch::kByte).view({1, 3, 1, 1}).expand_as(after);
  write_pack(folder / "pairs.pack",
             {none, torch::empty({0, 3}), none, torch::empty({0}), torch::empty({0}), before, after}, 98);
  const Recipe recipe{.side = 16, .masks = 0};
  const Batch batch = make_batch(training_scenes({folder / "pairs.pack", "", 0}, recipe), recipe, 200);
  EXPECT_LT(angle(batch.truth, torch::ones_like(batch.truth)).mean().item<double>(), .5);
  // Each sample shifts the cast, to either side.
  const Tensor usual = colour_of(std::get<0>(log_chroma(batch.picture).median(0, true)));
  EXPECT_LT(angle(usual, wide_of_bytes(before.slice(0, 0, 1))).mean().item<double>(), 1.5);
  EXPECT_LT(angle(colour_of(batch.light), batch.picture).mean().item<double>(), 1);
}

TEST_F(Samples, GreyDetailGetsSomeColourOfItsSurface) {
  const Tensor stripes = (torch::arange(64) % 2 * 20).view({1, 1, 1, 64}).expand({4, 1, 64, 64});
  const Tensor wood = (torch::tensor({150, 100, 50}).view({1, 3, 1, 1}) + stripes).to(torch::kByte);
  write_pack(folder / "wood.pack", {.before = wood, .after = wood}, 100);
  const Recipe recipe{.side = 64, .smallest_crop = 1, .masks = 0};
  const Batch batch = make_batch(training_scenes({folder / "wood.pack", "", 0}, recipe), recipe, 100);
  const Tensor contrasts = codes_of_wide(batch.truth).diff().abs().mean({2, 3});
  const Tensor ratios = contrasts.select(1, 0) / contrasts.select(1, 2);
  EXPECT_GT(ratios.median().item<double>(), 1.2);
  EXPECT_GT(ratios.std().item<double>(), .15);
}

/// A grey card under a light that the photographer took out by 60 mired and a tint of 8.
Events grey_events() {
  const Tensor shot = bytes_of_wide(tensor_of(light_of_edit(60, 8) * .2).repeat({4, 1, 16, 16}));
  return {shot, torch::tensor({60.F, 8.F}).repeat({4, 1})};
}

TEST_F(Samples, AnEventsTruthIsItsEdit) {
  write_pack(folder / "events.pack", {.events = grey_events()}, 98);
  const Recipe recipe{.side = 16, .mix = {0, 0, 0, 0, 1}, .masks = 0};
  const Batch batch = make_batch(training_scenes({folder / "events.pack", "", 0}, recipe), recipe, 60);
  const Tensor edited = batch.is_edit.flatten();
  EXPECT_GT(edited.sum().item<int>(), 30);
  EXPECT_LT(edited.sum().item<int>(), 55) << "some are scenes for other lights";
  const auto cast = [&](const Tensor& pictures) {
    return angle(pictures, torch::ones_like(pictures)).index({edited}).mean().item<double>();
  };
  EXPECT_LT(cast(batch.truth), 1);
  EXPECT_GT(cast(batch.picture), 8);
}

TEST_F(Samples, ErrorsOnEventsAreInMiredAndTint) {
  const auto figures = [](double mired, double tint) {
    const Figures list = errors_on_events(grey_events(), 16, [&](const Tensor& pictures) {
      const Tensor light = tensor_of(light_of_edit(mired, tint)).expand_as(pictures);
      return std::pair(log_chroma(light), torch::ones({pictures.size(0)}));
    });
    return std::map(list.begin(), list.end());
  };
  EXPECT_NEAR(figures(40, 5).at("events_mired"), 20, .5);
  EXPECT_NEAR(figures(40, 5).at("events_tint"), 3, .3);
  EXPECT_EQ(figures(40, 5).at("events_worse"), 0);
  EXPECT_EQ(figures(-20, 0).at("events_worse"), 1);
}

TEST_F(Samples, ASensorThatIsBalancedForItsLightShowsWhiteAsWhite) {
  const Tensor wavelengths = torch::arange(kWavelengths) * kWavelengthStep + kFirstWavelength;
  const Tensor bells = (-((wavelengths - torch::tensor({600, 535, 455}).unsqueeze(1)) / 45.).square()).exp();
  const Vec3 lamp = light_at(330, 0);
  Dice dice(1);
  for (int i = 0; i < 20; ++i) {
    const Sensor sensor(dice, {bells.const_data_ptr<float>(), static_cast<std::size_t>(bells.numel())});
    const auto off_white = [](const Vec3& seen) {
      return angle(tensor_of(seen), tensor_of(kOnes)).item<double>();
    };
    const Vec3 channels = sensor.response(lamp, dice) * kOnes;
    EXPECT_GT(off_white(sensor.to_srgb() * channels), 20);
    EXPECT_LT(off_white(sensor.balanced_for(lamp) * channels), 7) << "an LED is only close to tungsten";
  }
}

TEST_F(Samples, ABatchDependsOnTheSeedAndNotOnTheCores) {
  const Recipe recipe{.side = 32};
  const Scenes scenes = training_scenes(small_data(), recipe);
  const auto batch = [&](int seed, int threads) {
    at::set_num_threads(threads);
    torch::manual_seed(seed);
    return make_batch(scenes, recipe, 12).picture;
  };
  EXPECT_TRUE(batch(1, 1).equal(batch(1, 2)));
  EXPECT_FALSE(batch(1, 1).equal(batch(2, 1)));
}

TEST_F(Samples, ValidationScenesAreNeverTrainedOn) {
  const SplitScenes scenes = load_scenes(small_data(), {}, torch::kCPU);
  const auto overlaps = [](const Tensor& a, const Tensor& b) {
    return (a.unsqueeze(0) == b.unsqueeze(1)).flatten(2).all(2).any().item<bool>();
  };
  EXPECT_EQ(scenes.validation.stock().sizes(), (std::array<int, kSources>{3, 3, 1}));
  EXPECT_FALSE(overlaps(scenes.training.pack.measured, scenes.validation.pack.measured));
  EXPECT_FALSE(overlaps(scenes.training.pack.photos, scenes.validation.pack.photos));
  EXPECT_FALSE(overlaps(scenes.training.rooms, scenes.validation.rooms));
}

}  // namespace
}  // namespace evenlight::training
