#include "samples/stage.h"

#include <numeric>

#include "evenlight/error.h"
#include "networks/field_net.h"

namespace evenlight::training {
namespace {

struct Crop {
  Tensor pixels, coverage;
};

/// A random part of each picture, slightly turned and stretched, and mirrored half of the time.
Crop crop(const Dice& dice, const Tensor& pictures, std::int64_t side, double smallest) {
  const Tensor coverage = dice.uniform(smallest, 1.15).clamp_max(1);
  // A whole picture is left as sharp as it is, as a real thumbnail would be.
  const Tensor whole = coverage == 1;
  const Tensor size = (coverage * dice.each(2).uniform(.85, 1.15) + whole).clamp_max(1);
  const Tensor centre = dice.each(2).uniform(-1, 1) * (1 - size);
  const Tensor tilt = dice.normal(0, .04) * coverage * ~whole;
  const Tensor across = channel(size, 0) * (dice.chance(.5) * 2 - 1);
  // A much larger picture is sampled finely and then averaged, lest it alias.
  const std::int64_t fine = std::max<std::int64_t>(2 * pictures.size(2) / (3 * side), 1);
  const Tensor x = dice.x(side * fine);
  const Tensor y = dice.y(side * fine);
  const Tensor grid = torch::cat(
      {across * x + (tilt * y + channel(centre, 0)), (channel(size, 1) * y + channel(centre, 1)) - tilt * x},
      1);
  constexpr int kBilinear = 0;
  constexpr int kReflect = 2;
  const Tensor pixels =
      torch::grid_sampler(pictures.to(torch::kFloat), grid.permute({0, 2, 3, 1}), kBilinear, kReflect,
                          /*align_corners=*/true);
  return {fine == 1 ? pixels : torch::avg_pool2d(pixels, fine), coverage};
}

Stage empty_stage(const Dice& dice, Source source, double raw) {
  Stage stage;
  stage.source = dice.constant(source);
  stage.is_raw = dice.chance(raw);
  stage.contrast = torch::where(stage.is_raw, 1, dice.uniform(.92, 1.35).clamp_min(1));
  stage.shoulder = dice.uniform(-.2, .85).clamp_min(0) * ~stage.is_raw;
  stage.well_balanced = dice.constant(.08);
  stage.kind = dice.constant(kGeneral);
  stage.meaning = torch::zeros({dice.count, kMeaningSize}, dice.device);
  return stage;
}

/// What was clipped was brighter, often by so much that it comes out white under any light. A network that
/// never sees this takes a blown window for proof of good balance.
Tensor unclipping(const Dice& dice, const Tensor& picture) {
  return 1 + blown(picture) * dice.uniform(-1, 3).exp();
}

void relight(Stage& stage, const Dice& dice, const Tensor& scene, const Tensor& mixed) {
  // A lit subject in dark surroundings must not pass for a sunset or a night that is best left alone.
  const Tensor darkness = dice.uniform(0, 1);
  const Tensor spotlit = dice.chance(stage.well_balanced.lt(.2) * .25);
  stage.truth = scene * spotlight(dice, scene.size(2), darkness * spotlit);
  stage.layers = stage.truth.unsqueeze(1) * invented_shares(dice, scene, mixed).unsqueeze(2);
}

/// Turns the last light into deep colour. That is decoration, so the truth keeps it.
void add_stage_lights(Stage& stage, const Dice& dice, const Tensor& chosen) {
  stage.layers.select(1, 2).mul_(torch::where(chosen, stage_colour(dice), 1));
  stage.truth = stage.layers.sum(1);
  stage.lights[2] = torch::where(chosen, stage.lights[0], stage.lights[2]);
}

Stage from_measured(const Dice& dice, const Scenes& scenes, const Recipe& recipe) {
  Stage stage = empty_stage(dice, kMeasured, recipe.raw_measured);
  const Tensor index = dice.pick(scenes.pack.measured.size(0));
  const Crop view =
      crop(dice, scenes.pack.measured.index_select(0, index), recipe.side, recipe.smallest_crop);
  Tensor scene = srgb_decode(view.pixels / 255);
  scene *= unclipping(dice, scene);
  // Raw data shows a light's true colour, so which lights go with which scenes is worth learning from it.
  const Tensor invention = torch::where(stage.is_raw, .3, 1.);
  relight(stage, dice, scene, dice.chance(.4 * recipe.mixing * invention));
  stage.coverage = view.coverage;
  const Tensor own = transform(kSrgbToWide, scenes.pack.lights.index_select(0, index).view({-1, 3, 1, 1}));
  // Many scenes that had daylight are outdoors, and a sky that is lit by lamps would pass for a sunset.
  stage.lights = main_light_first(dice, dice.chance(.25 + .35 * (channel(own, 2) > .75 * channel(own, 0))));
  stage.lights[0] =
      torch::where(dice.chance((1 - recipe.own_light) * invention), stage.lights[0], own.clamp_min(.06));
  return stage;
}

Stage from_photos(const Dice& dice, const Scenes& scenes, const Recipe& recipe) {
  Stage stage = empty_stage(dice, kPhotos, recipe.raw_other);
  const Tensor index = scenes.photo_order.index_select(0, dice.pick(scenes.photo_order.size(0)));
  stage.kind = scenes.pack.kinds.index_select(0, index).view({-1, 1, 1, 1});
  stage.meaning = scenes.pack.meanings.index_select(0, index).to(torch::kFloat);
  const Tensor outdoors = chance_of_outdoors(stage.kind);
  const Crop view = crop(dice, scenes.pack.photos.index_select(0, index), recipe.side, recipe.smallest_crop);
  const Tensor finished = srgb_decode(view.pixels / 255);
  // Undo a tone curve: the one that the camera will put back, or for raw data any likely one.
  Tensor scene = power(finished / (1 - stage.shoulder * finished),
                       1 / torch::where(stage.is_raw, dice.uniform(1, 1.5), stage.contrast));
  scene *= unclipping(dice, finished);
  // Sunsets are few, so each stands for redder and yellower ones too.
  const Tensor is_sunset = stage.kind == kSunset;
  const Tensor glow = dice.uniform(-.2, .45);
  scene *= colour_of((torch::cat({.7 * glow, -glow}, 1) + dice.each(2).normal(0, .12)) * is_sunset);
  stage.well_balanced = torch::where(is_sunset, 1, .1 + .35 * outdoors);
  relight(stage, dice, scene, dice.chance((.7 - .62 * outdoors) * recipe.mixing));
  stage.coverage = view.coverage;
  // Raw data of a street at night is as orange as its lamps.
  stage.lights = main_light_first(dice, dice.chance(.25 + (.73 - .08 * stage.is_raw) * outdoors) | is_sunset);
  add_stage_lights(stage, dice, dice.chance(.15 * (1 - outdoors)));
  return stage;
}

Stage from_rooms(const Dice& dice, const Scenes& scenes, const Recipe& recipe) {
  Stage stage = empty_stage(dice, kRooms, recipe.raw_other);
  const Tensor rooms = scenes.rooms.index_select(0, dice.pick(scenes.rooms.size(0)));
  const Crop view = crop(dice, rooms, recipe.side, recipe.smallest_room_crop);
  const Tensor layers = view.pixels.unflatten(1, {rooms::kGroups, 3});
  // Bring the groups to about one level, so that they do mix; then dim each or switch it off.
  const Tensor level = layers.sqrt().mean({2, 3, 4}, true).square();
  const Tensor on = torch::cat({dice.chance(.8), dice.chance(.85), dice.chance(.45)}, 1);
  const Tensor strength = (on + 1e-3) * dice.each(rooms::kGroups).normal(0, .7).exp();
  stage.layers = layers * (strength.unsqueeze(2) / (level + .15 * level.amax(1, true) + 1e-6));
  stage.coverage = view.coverage;
  stage.lights = day_lamp_and_other(dice);
  add_stage_lights(stage, dice, dice.chance(.08));
  return stage;
}

/// The light is already in the picture, so the camera leaves its colour alone.
Stage from_pairs(const Dice& dice, const Scenes& scenes, const Recipe& recipe) {
  Stage stage = empty_stage(dice, kPairs, 0);
  const Tensor index = dice.pick(scenes.pack.before.size(0));
  const Tensor both =
      torch::cat({scenes.pack.before.index_select(0, index), scenes.pack.after.index_select(0, index)}, 1);
  const Crop view = crop(dice, both, recipe.side, recipe.smallest_crop);
  const std::vector<Tensor> pair = srgb_decode(view.pixels / 255).chunk(2, 1);
  const auto brightness = [](const Tensor& rgb) { return luminance(transform(kSrgbToWide, rgb)) + 1e-5; };
  stage.truth = pair[1] * (brightness(pair[0]) / brightness(pair[1]));  // only the edit's colour is learnt
  stage.layers = (pair[0] / rooms::kGroups).unsqueeze(1).expand({-1, rooms::kGroups, -1, -1, -1});
  stage.lights.fill(dice.each(3).constant(1));
  stage.contrast = stage.well_balanced = dice.constant(1);
  stage.shoulder = dice.constant(0);
  stage.coverage = view.coverage;
  return stage;
}

/// Rounds at a random offset, so that even batches of one follow the mix on average.
std::array<std::int64_t, kSources> counts_of(const Scenes& scenes, const Recipe& recipe, std::int64_t count) {
  std::array<double, kSources> ends = recipe.mix;
  for (int i = 0; i < kSources; ++i) ends[i] *= scenes.sizes()[i] > 0 ? 1 : 0;
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  if (ends.back() <= 0)
    throw Error(Error::Code::kInvalidArgument, "there are too few scenes: add pictures or rooms");
  const auto offset = torch::rand({}).item<double>();
  std::array<std::int64_t, kSources> counts{};
  for (int i = 0; i < kSources; ++i) {
    counts[i] = static_cast<std::int64_t>(ends[i] / ends.back() * static_cast<double>(count) + offset);
  }
  std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace

Stage random_stage(const Scenes& scenes, const Recipe& recipe, std::int64_t count) {
  constexpr std::array kMakers{from_measured, from_photos, from_rooms, from_pairs};
  const std::array<std::int64_t, kSources> counts = counts_of(scenes, recipe, count);
  std::vector<Stage> parts;
  for (int i = 0; i < kSources; ++i) {
    if (counts[i] > 0) parts.push_back(kMakers[i]({counts[i], scenes.rooms.device()}, scenes, recipe));
  }
  const auto joined = [&](const auto& member) {
    std::vector<Tensor> tensors;
    tensors.reserve(parts.size());
    for (const Stage& part : parts) tensors.push_back(std::invoke(member, part));
    return torch::cat(tensors);
  };
  Stage stage{joined(&Stage::layers),   joined(&Stage::truth),    {},
              joined(&Stage::source),   joined(&Stage::is_raw),   joined(&Stage::contrast),
              joined(&Stage::shoulder), joined(&Stage::coverage), joined(&Stage::well_balanced),
              joined(&Stage::kind),     joined(&Stage::meaning)};
  for (int i = 0; i < rooms::kGroups; ++i)
    stage.lights[i] = joined([i](const Stage& part) { return part.lights[i]; });
  return stage;
}

}  // namespace evenlight::training
