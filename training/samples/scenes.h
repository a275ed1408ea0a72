// The balanced scenes that samples are made from, on the training device.
#pragma once

#include "data/pack.h"
#include "rooms/pixel.h"
#include "samples/recipe.h"

namespace evenlight::training {

struct DataOptions {
  Path pack = "runs/data.pack";
  Path room_cache = "runs/rooms";
  std::int64_t rooms = 4000;
  rooms::Quality quality{192, 6};
};

struct Scenes {
  Pack pack;
  Tensor photo_order;  ///< Each photo's index, as often as it is to be drawn.
  Tensor rooms;        ///< As RoomStore gives them.

  [[nodiscard]] std::array<std::int64_t, kSources> sizes() const {
    return {pack.measured.size(0), photo_order.size(0), rooms.size(0), pack.before.size(0)};
  }
};

struct SplitScenes {
  Scenes training, validation;
};

/// A twentieth of the pictures, and rooms of its own, go to validation. The split does not depend on the
/// seed.
SplitScenes load_scenes(const DataOptions& options, const Recipe& recipe, torch::Device device);
Scenes load_validation_scenes(const DataOptions& options, const Recipe& recipe, torch::Device device);

}  // namespace evenlight::training
