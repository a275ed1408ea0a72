// How a camera's linear data becomes a picture that methods can judge.
#pragma once

#include "colour/matrix.h"

namespace evenlight {

struct Camera {
  Vec3 white;    ///< What the sensor records of D65, with green at 1. Data is divided by it.
  Mat3 to_wide;  ///< From data so balanced to linear Rec. 2020.

  /// From a DNG colour matrix for D65.
  static constexpr Camera of(const Mat3& xyz_to_camera) {
    const Mat3 from_wide = xyz_to_camera * kWideToXyz;
    const Vec3 white = from_wide * kOnes;
    return {white / white[1], inverse(keeping_white(from_wide))};
  }
};

}  // namespace evenlight
