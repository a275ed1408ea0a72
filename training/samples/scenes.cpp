#include "samples/scenes.h"

#include "data/room_store.h"
#include "evenlight/error.h"

namespace evenlight::training {
namespace {

constexpr std::int64_t kOneIn = 20;
constexpr std::int64_t kFirstValidationRoom = 1'000'000'000;

/// Neighbours are often of one place, so a large set is split in runs: short enough to hold every kind.
Tensor members(const Tensor& pictures, bool validation) {
  const std::int64_t run = std::clamp<std::int64_t>(pictures.size(0) / 200, 1, 8);
  const Tensor held = torch::arange(pictures.size(0)).floor_divide(run) % kOneIn == kOneIn - 1;
  return (held == validation).nonzero().flatten();
}

Scenes part_of(const Pack& pack, bool validation, torch::Device device) {
  const auto take = [&](const Tensor& values) {
    return values.index_select(0, members(values, validation)).to(device);
  };
  Scenes scenes;
  scenes.pack = {take(pack.measured), take(pack.lights), take(pack.photos), take(pack.kinds),
                 take(pack.repeats),  take(pack.before), take(pack.after),  take(pack.meanings)};
  scenes.photo_order = torch::repeat_interleave(scenes.pack.repeats.to(torch::kLong));
  return scenes;
}

RoomStore store_for(const Pack& pack, const DataOptions& options) {
  if (pack.photos.size(0) == 0) {
    const Tensor& others = pack.measured.size(0) > 0 ? pack.measured : pack.after;
    if (others.size(0) == 0)
      throw Error(Error::Code::kInvalidArgument, options.pack.string() + " holds no pictures");
    return {others, others.size(0), options.quality, options.room_cache};
  }
  const Tensor outdoors = chance_of_outdoors(pack.kinds) - .1 * (pack.kinds == kSunset);
  const Tensor outdoors_first = outdoors.argsort(/*stable=*/true, 0, /*descending=*/true);
  const auto views = (outdoors == outdoors.max()).sum().item<std::int64_t>();
  return {pack.photos.index_select(0, outdoors_first), views, options.quality, options.room_cache};
}

SplitScenes load(const DataOptions& options, const Recipe& recipe, torch::Device device,
                 std::int64_t training_rooms) {
  const Pack pack = read_pack(options.pack);
  SplitScenes scenes{part_of(pack, false, device), part_of(pack, true, device)};
  // Enough pixels that the closest crop is barely enlarged.
  const auto side =
      std::lround(static_cast<double>(recipe.side) * std::max(.825 / recipe.smallest_room_crop, 1.));
  const RoomStore store = store_for(scenes.training.pack, options);
  scenes.training.rooms = store.load(0, training_rooms, side);
  scenes.validation.rooms = store.load(kFirstValidationRoom, (options.rooms + kOneIn - 1) / kOneIn, side);
  return scenes;
}

}  // namespace

SplitScenes load_scenes(const DataOptions& options, const Recipe& recipe, torch::Device device) {
  return load(options, recipe, device, options.rooms);
}

Scenes load_validation_scenes(const DataOptions& options, const Recipe& recipe, torch::Device device) {
  return load(options, recipe, device, 0).validation;
}

}  // namespace evenlight::training
