// Colours as triples, and the 3×3 matrices between colour spaces.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

namespace evenlight {

using Vec3 = std::array<double, 3>;
using Mat3 = std::array<Vec3, 3>;  // rows

constexpr double dot(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
constexpr Vec3 operator*(const Vec3& a, const Vec3& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }
constexpr Vec3 operator/(const Vec3& a, const Vec3& b) { return {a[0] / b[0], a[1] / b[1], a[2] / b[2]}; }
constexpr Vec3 operator*(const Vec3& a, double s) { return {a[0] * s, a[1] * s, a[2] * s}; }
constexpr Vec3 operator/(const Vec3& a, double s) { return a * (1 / s); }

constexpr Mat3 diagonal(const Vec3& d) { return {{{d[0], 0, 0}, {0, d[1], 0}, {0, 0, d[2]}}}; }
constexpr Mat3 transpose(const Mat3& m) {
  return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}
constexpr Vec3 operator*(const Mat3& m, const Vec3& v) { return {dot(m[0], v), dot(m[1], v), dot(m[2], v)}; }
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) {
  const Mat3 columns = transpose(b);
  return {columns * a[0], columns * a[1], columns * a[2]};
}
constexpr double determinant(const Mat3& m) { return dot(m[0], cross(m[1], m[2])); }
constexpr Mat3 inverse(const Mat3& m) {
  const double d = determinant(m);
  return transpose({cross(m[1], m[2]) / d, cross(m[2], m[0]) / d, cross(m[0], m[1]) / d});
}

/// The angle between two colours, in degrees; 0 if either is black.
inline double angle(const Vec3& a, const Vec3& b) {
  const Vec3 normal = cross(a, b);
  return std::atan2(std::sqrt(dot(normal, normal)), dot(a, b)) * 180 / std::numbers::pi;
}

constexpr Vec3 xyz_of(double x, double y) { return {x / y, 1, (1 - x - y) / y}; }

constexpr Vec3 kOnes{1, 1, 1};
constexpr Vec3 kD65 = xyz_of(0.3127, 0.3290);
constexpr Vec3 kD50{0.9642, 1, 0.8249};

/// Scales the rows of a matrix so that it keeps (1, 1, 1).
constexpr Mat3 keeping_white(const Mat3& m) { return diagonal(kOnes / (m * kOnes)) * m; }

/// RGB to XYZ, from the XYZ of the primaries at any scale and of white.
constexpr Mat3 from_primaries(const Mat3& primaries, const Vec3& white) {
  const Mat3 columns = transpose(primaries);
  return columns * diagonal(inverse(columns) * white);
}

/// Bradford adaptation of XYZ from one white to another.
constexpr Mat3 adaptation(const Vec3& from, const Vec3& to) {
  constexpr Mat3 kCones{{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};
  return inverse(kCones) * diagonal((kCones * to) / (kCones * from)) * kCones;
}

// "Wide" is linear Rec. 2020, the space in which all light is described.
constexpr Mat3 kWideToXyz =
    from_primaries({xyz_of(.708, .292), xyz_of(.170, .797), xyz_of(.131, .046)}, kD65);
constexpr Mat3 kSrgbToXyz = from_primaries({xyz_of(.64, .33), xyz_of(.30, .60), xyz_of(.15, .06)}, kD65);
constexpr Mat3 kXyzToWide = inverse(kWideToXyz);
constexpr Mat3 kSrgbToWide = kXyzToWide * kSrgbToXyz;
constexpr Mat3 kWideToSrgb = inverse(kSrgbToWide);
constexpr Vec3 kWideLuminance = kWideToXyz[1];

constexpr double luminance(const Vec3& wide) { return dot(kWideLuminance, wide); }

}  // namespace evenlight
