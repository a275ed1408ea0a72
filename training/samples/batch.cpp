#include "samples/batch.h"

#include <numeric>

#include "data/cores.h"
#include "data/features.h"
#include "evenlight/error.h"
#include "nn/features.h"
#include "simulator/sample.h"

namespace evenlight::training {
namespace {

/// Rounds at a random offset, so that even batches of one follow the mix on average.
std::vector<Source> sources_of(const Stock& stock, const Recipe& recipe, std::int64_t count) {
  std::array<double, kSources> ends = recipe.mix;
  for (int i = 0; i < kSources; ++i) ends[i] *= stock.sizes()[i] > 0 ? 1 : 0;
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  if (ends.back() <= 0)
    throw Error(Error::Code::kInvalidArgument, "there are too few scenes: add pictures or rooms");
  const auto offset = torch::rand({}).item<double>();
  std::vector<Source> sources;
  for (int i = 0; i < kSources; ++i) {
    sources.resize(static_cast<std::size_t>(ends[i] / ends.back() * static_cast<double>(count) + offset),
                   static_cast<Source>(i));
  }
  return sources;
}

}  // namespace

std::vector<Tensor*> Batch::members() {
  std::vector all{&picture, &truth,  &light,   &features, &source,
                  &kind,    &is_raw, &is_edit, &coverage, &meaning};
  for (Tensor& render : renders) all.push_back(&render);
  return all;
}

Batch Batch::part(std::int64_t index, std::int64_t parts) const {
  Batch part = *this;
  for (Tensor* values : part.members()) *values = values->tensor_split(parts)[index];
  return part;
}

Batch make_batch(const Scenes& scenes, const Recipe& recipe, std::int64_t count) {
  const Stock stock = scenes.stock();
  const std::vector<Source> sources = sources_of(stock, recipe, count);
  const auto seed = static_cast<std::uint32_t>(torch::randint(1LL << 32, {}).item<std::int64_t>());
  const auto planes = [&](std::int64_t each) {
    return torch::empty({count, each, recipe.side, recipe.side});
  };
  const std::array pixels{planes(3), planes(3), planes(2), planes(3 * std::ssize(recipe.presets)),
                          planes(recipe.presets.empty() ? kFeatures : 0)};
  std::vector<Labels> labels(count);
  share_among_cores(count, [&](std::int64_t i) {
    const auto at = [&](int which) { return pixels[which].data_ptr<float>() + i * pixels[which].stride(0); };
    labels[i] = make_sample(stock, recipe, sources[i], seed + i, {at(0), at(1), at(2), at(3)});
    if (recipe.presets.empty()) features_of_planes(at(0), recipe.side * recipe.side, labels[i].is_raw, at(4));
  });

  const auto column = [&](auto member, torch::Dtype type) {
    std::vector<float> values;
    values.reserve(count);
    for (const Labels& each : labels) values.push_back(static_cast<float>(each.*member));
    return torch::tensor(values).view({-1, 1, 1, 1}).to(scenes.device, type);
  };
  const Tensor meaning = torch::zeros({count, kMeaningSize});
  for (std::int64_t i = 0; i < count; ++i) {
    if (labels[i].photo >= 0) meaning[i].copy_(scenes.pack.meanings[labels[i].photo]);
  }
  return {
      pixels[0].to(scenes.device),
      pixels[1].to(scenes.device),
      pixels[2].to(scenes.device),
      pixels[4].view({count, recipe.side, recipe.side, pixels[4].size(1)}).to(scenes.device).movedim(3, 1),
      recipe.presets.empty() ? std::vector<Tensor>() : srgb_encode(pixels[3].to(scenes.device)).split(3, 1),
      column(&Labels::source, torch::kFloat),
      column(&Labels::kind, torch::kFloat),
      column(&Labels::is_raw, torch::kBool),
      column(&Labels::is_edit, torch::kBool),
      column(&Labels::coverage, torch::kFloat),
      meaning.to(scenes.device)};
}

Tensor contact_sheet(const Batch& batch) {
  std::vector<Tensor> tiles;
  tiles.reserve(batch.renders.size() + 3);
  for (const Tensor& render : batch.renders) tiles.push_back(bytes_of_codes(render));
  if (tiles.empty()) tiles.push_back(bytes_of_wide(batch.picture));
  const Tensor light = colour_of(batch.light);
  tiles.push_back(bytes_of_wide(light * (.3 / luminance(light))));
  tiles.push_back(bytes_of_wide(batch.truth));

  Tensor samples = torch::constant_pad_nd(torch::cat(tiles, 3), {0, 8, 0, 4}, 255);
  const std::int64_t columns = std::clamp<std::int64_t>(1400 / samples.size(3), 1, samples.size(0));
  const std::int64_t spare = (columns - samples.size(0) % columns) % columns;
  samples = torch::constant_pad_nd(samples, {0, 0, 0, 0, 0, 0, 0, spare}, 255);
  return samples.unflatten(0, {-1, columns}).permute({2, 0, 3, 1, 4}).flatten(3).flatten(1, 2).unsqueeze(0);
}

}  // namespace evenlight::training
