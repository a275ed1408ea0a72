#include "colour/temperature.h"

#include <complex>

namespace evenlight {
namespace {

using Uv = std::complex<double>;  // a point of the CIE 1960 plane

// Krystek's rational fit of the black-body curve.
Uv black_body(double mired) {
  const double t = 1e6 / mired;
  return {
      (0.860117757 + t * (1.54118254e-4 + t * 1.28641212e-7)) / (1 + t * (8.42420235e-4 + t * 7.08145163e-7)),
      (0.317398726 + t * (4.22806245e-5 + t * 4.20481691e-8)) /
          (1 + t * (-2.89741816e-5 + t * 1.61456053e-7))};
}

Uv towards_warm(double mired) {
  const Uv step = black_body(mired + 0.01) - black_body(mired - 0.01);
  return step / std::abs(step);
}

}  // namespace

Vec3 light_of(Temperature temperature) {
  const double mired = 1e6 / temperature.kelvin;
  const Uv p = black_body(mired) + towards_warm(mired) * Uv(0, temperature.tint / kTintPerDuv);
  return kXyzToWide * Vec3{1.5 * p.real() / p.imag(), 1, (4 - p.real() - 10 * p.imag()) / (2 * p.imag())};
}

Temperature temperature_of(const Vec3& light) {
  const Vec3 xyz = kWideToXyz * light;
  const Uv point = Uv(4 * xyz[0], 6 * xyz[1]) / dot(xyz, {1, 15, 3});
  // Real part: along the curve. Imaginary part: across it.
  const auto offset = [&](double mired) { return (point - black_body(mired)) / towards_warm(mired); };
  double cool = 1e6 / kMaxKelvin;
  double warm = 1e6 / kMinKelvin;
  while (warm - cool > 1e-3) {
    const double middle = (cool + warm) / 2;
    (offset(middle).real() > 0 ? cool : warm) = middle;
  }
  return {1e6 / cool, offset(cool).imag() * kTintPerDuv};
}

}  // namespace evenlight
