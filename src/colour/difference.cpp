#include "colour/difference.h"

namespace evenlight {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

double square(double v) { return v * v; }

// Rises from 0 for greys to 1 for vivid colours.
double vividness(double chroma) {
  const double seventh = square(square(chroma) * chroma) * chroma;
  return std::sqrt(seventh / (seventh + 6103515625.));  // 25⁷
}

}  // namespace

Vec3 lab_of(const Vec3& linear_srgb) {
  Vec3 f = kSrgbToXyz * linear_srgb / kD65;
  for (double& v : f) v = v > 216. / 24389 ? std::cbrt(v) : (24389. / 27 * v + 16) / 116;
  return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
}

double delta_e(const Vec3& first, const Vec3& second) {
  const auto chroma_of = [](const Vec3& lab, double stretch) {
    return std::sqrt(square(lab[1] * stretch) + square(lab[2]));
  };
  const double stretch = 1.5 - vividness((chroma_of(first, 1) + chroma_of(second, 1)) / 2) / 2;
  const auto hue_of = [&](const Vec3& lab) {
    const double hue = std::atan2(lab[2], lab[1] * stretch) / kDegree;
    return hue < 0 ? hue + 360 : hue;
  };
  const double c1 = chroma_of(first, stretch);
  const double c2 = chroma_of(second, stretch);
  const double h1 = hue_of(first);
  double turn = hue_of(second) - h1;
  if (std::abs(turn) > 180 + 1e-9) turn -= std::copysign(360, turn);

  const double lightness = square((first[0] + second[0]) / 2 - 50);
  const double chroma = (c1 + c2) / 2;
  const double hue = std::fmod(h1 + turn / 2 + 360, 360);
  const auto wave = [&](int times, double phase) { return std::cos((times * hue + phase) * kDegree); };
  const double t = 1 - 0.17 * wave(1, -30) + 0.24 * wave(2, 0) + 0.32 * wave(3, 6) - 0.20 * wave(4, -63);

  const double dl = (second[0] - first[0]) / (1 + 0.015 * lightness / std::sqrt(20 + lightness));
  const double dc = (c2 - c1) / (1 + 0.045 * chroma);
  const double dh = 2 * std::sqrt(c1 * c2) * std::sin(turn / 2 * kDegree) / (1 + 0.015 * chroma * t);
  const double rotation =
      -2 * vividness(chroma) * std::sin(60 * kDegree * std::exp(-square((hue - 275) / 25)));
  return std::sqrt(square(dl) + square(dc) + square(dh) + rotation * dc * dh);
}

}  // namespace evenlight
