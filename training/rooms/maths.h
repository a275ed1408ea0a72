// Vectors and random numbers that compile for both the CPU and CUDA.
#pragma once

#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define EVENLIGHT_ANYWHERE __host__ __device__ inline
#else
#define EVENLIGHT_ANYWHERE inline
#endif

namespace evenlight::training::rooms {

constexpr float kPi = 3.14159265F;  // NOLINT(modernize-use-std-numbers): also compiled for the device

/// A point, a direction or a linear sRGB colour. y is up; lengths are in metres.
struct Vec {
  float x = 0, y = 0, z = 0;
};

EVENLIGHT_ANYWHERE Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
EVENLIGHT_ANYWHERE Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
EVENLIGHT_ANYWHERE Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
EVENLIGHT_ANYWHERE Vec operator/(Vec a, Vec b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
EVENLIGHT_ANYWHERE Vec operator*(Vec a, float s) { return {a.x * s, a.y * s, a.z * s}; }
EVENLIGHT_ANYWHERE void operator+=(Vec& a, Vec b) { a = a + b; }
EVENLIGHT_ANYWHERE float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
EVENLIGHT_ANYWHERE Vec cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
EVENLIGHT_ANYWHERE Vec unit(Vec a) { return a * (1 / sqrtf(dot(a, a) + 1e-12F)); }
EVENLIGHT_ANYWHERE Vec grey(float v) { return {v, v, v}; }

// Unlike fminf, these become single vector instructions without -ffast-math.
EVENLIGHT_ANYWHERE float lesser(float a, float b) { return a < b ? a : b; }
EVENLIGHT_ANYWHERE float greater(float a, float b) { return a > b ? a : b; }
EVENLIGHT_ANYWHERE float clamped(float v, float low, float high) { return lesser(greater(v, low), high); }
EVENLIGHT_ANYWHERE float largest(Vec a) { return greater(a.x, greater(a.y, a.z)); }
EVENLIGHT_ANYWHERE float fract(float v) { return v - floorf(v); }

/// A rotation about the vertical.
struct Turn {
  float cos = 1, sin = 0;

  EVENLIGHT_ANYWHERE Vec operator()(Vec a) const {
    return {cos * a.x + sin * a.z, a.y, cos * a.z - sin * a.x};
  }
  [[nodiscard]] EVENLIGHT_ANYWHERE Vec undo(Vec a) const { return Turn{cos, -sin}(a); }
};

/// PCG's output function: a good hash of 32 bits.
EVENLIGHT_ANYWHERE std::uint32_t hash(std::uint32_t v) {
  v = v * 747796405U + 2891336453U;
  v = ((v >> ((v >> 28U) + 4U)) ^ v) * 277803737U;
  return (v >> 22U) ^ v;
}
EVENLIGHT_ANYWHERE float unit_interval(std::uint32_t bits) {
  return static_cast<float>(bits >> 8U) / 16777216;
}

class Random {
 public:
  EVENLIGHT_ANYWHERE explicit Random(std::uint32_t seed) : state_(hash(seed)) {}

  EVENLIGHT_ANYWHERE float operator()(float low = 0, float high = 1) {
    state_ += 0x9E3779B9U;
    return low + (high - low) * unit_interval(hash(state_));
  }
  EVENLIGHT_ANYWHERE bool chance(float p) { return (*this)() < p; }
  EVENLIGHT_ANYWHERE int below(int count) { return static_cast<int>((*this)() * static_cast<float>(count)); }

  /// Uniform on the sphere, by Marsaglia's method, which needs no sine.
  EVENLIGHT_ANYWHERE Vec direction() {
    for (;;) {
      const float a = (*this)(-1, 1);
      const float b = (*this)(-1, 1);
      const float square = a * a + b * b;
      if (square >= 1) continue;
      const float scale = 2 * sqrtf(1 - square);
      return {a * scale, 1 - 2 * square, b * scale};
    }
  }

 private:
  std::uint32_t state_;
};

}  // namespace evenlight::training::rooms
