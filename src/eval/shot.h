// A linear camera picture under one measured light.
#pragma once

#include "colour/camera.h"
#include "eval/data_set.h"
#include "eval/table.h"

namespace evenlight {

struct Sensor {
  Camera camera;
  double black, white;  ///< Levels, in the stored integers.
};

/// `light` is in the sensor's own channels. Pixels at the black level are masked.
/// The picture is judged by its light, as a raw file would be; or with `srgb`, by its renders.
Trial trial_of_shot(const Image& stored, const Sensor& sensor, const Vec3& light, bool srgb);

/// Red, green and blue from three columns. Throws unless all are above zero.
Vec3 light_in(const Table& table, int row, int first_column);

/// The stored integer that stands for 1.
double full_scale(const Image& stored);

}  // namespace evenlight
