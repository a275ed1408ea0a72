#include "nn/winograd.h"

#include <algorithm>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/winograd.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

constexpr int kSide = 4;    // of a tile of outputs
constexpr int kReach = 6;   // of the inputs that it needs
constexpr int kTiles = 12;  // that are worked on together, so that their sums fill the registers
constexpr int kGroup = kTiles * kLanes;

// Transformed tiles, as [place in the tile][vector of channels][tile][lane].
struct Tiles {
  Tiles(int channels, std::vector<float>& memory)
      : vectors(pieces_of(channels, kLanes)), stride(vectors * kGroup + kLine) {
    memory.resize(HWY_MAX(memory.size(), static_cast<std::size_t>(kReach * kReach * stride + kLine)));
    void* start = memory.data();
    std::size_t size = memory.size() * sizeof(float);
    values = static_cast<float*>(std::align(kLine * sizeof(float), 1, start, size));
  }
  [[nodiscard]] float* at(int place, int vector, int tile) const {
    return values + place * stride + vector * kGroup + tile * kLanes;
  }

  static constexpr int kLine = 16;  // one more cache line keeps the places out of each other's sets
  int vectors;
  std::ptrdiff_t stride;
  float* values;
};

// The paper's Bᵀ.
template <typename Take>
HWY_INLINE void spread(const F (&d)[kReach], const Take& take) {
  const F even = hn::NegMulAdd(all(4), d[2], d[4]);
  const F odd = hn::NegMulAdd(all(4), d[1], d[3]);
  const F across = d[4] - d[2];
  const F back = d[3] - d[1];
  take(0, hn::MulAdd(all(4), d[0] - d[2], across));
  take(1, even + odd);
  take(2, even - odd);
  take(3, hn::MulAdd(all(2), back, across));
  take(4, hn::NegMulAdd(all(2), back, across));
  take(5, hn::NegMulAdd(all(4), back, d[5] - d[3]));
}

// The paper's Aᵀ.
template <typename Take>
HWY_INLINE void gather(const F (&m)[kReach], const Take& take) {
  const F near_sum = m[1] + m[2];
  const F near_step = m[1] - m[2];
  const F far_sum = m[3] + m[4];
  const F far_step = m[3] - m[4];
  take(0, m[0] + near_sum + far_sum);
  take(1, hn::MulAdd(all(2), far_step, near_step));
  take(2, hn::MulAdd(all(4), far_sum, near_sum));
  take(3, hn::MulAdd(all(8), far_step, near_step) + m[5]);
}

// A tile is whole if it lies within the picture and has a full vector of channels, and then needs no checks.
template <bool kIsWhole>
void read_tile(const Tensor& in, float slope, int left, int top, int channel, float* to,
               std::ptrdiff_t stride) {
  const float* values = in.values.data() + channel;
  const std::ptrdiff_t width = in.width;
  const std::ptrdiff_t channels = in.channels;
  const F less_one = all(slope - 1);
  const bool is_full = kIsWhole || channel + kLanes <= channels;
  F columns[kReach][kReach];
  for (int j = 0; j < kReach; ++j) {
    F row[kReach];
#pragma GCC unroll 6
    for (int i = 0; i < kReach; ++i) {
      const int x = left + i - 1;
      const int y = top + j - 1;
      if (kIsWhole || (x >= 0 && y >= 0 && x < width && y < in.height)) {
        const float* from = values + (y * width + x) * channels;
        const F value = is_full ? load(from) : hn::LoadN(kFloats, from, channels - channel);
        row[i] = hn::MulAdd(smaller(value, all(0)), less_one, value);
      } else {
        row[i] = all(0);
      }
    }
    spread(row, [&](int i, F value) HWY_ATTR { columns[i][j] = value; });
  }
  for (int i = 0; i < kReach; ++i)
    spread(columns[i], [&](int j, F value) HWY_ATTR { store(value, to + (j * kReach + i) * stride); });
}

// It takes no vector, or GCC would not clear the registers' upper halves, which slows all later plain code.
template <bool kIsWhole>
void write_tile(const float* from, std::ptrdiff_t stride, const float* bias, bool adds, int left, int top,
                int channel, Tensor& out) {
  float* values = out.values.data() + channel;
  const std::ptrdiff_t width = out.width;
  const std::ptrdiff_t channels = out.channels;
  F rows[kSide][kReach];
  for (int i = 0; i < kReach; ++i) {
    F column[kReach];
#pragma GCC unroll 6
    for (int j = 0; j < kReach; ++j) column[j] = load(from + (j * kReach + i) * stride);
    gather(column, [&](int j, F value) HWY_ATTR { rows[j][i] = value; });
  }
  for (int j = 0; j < kSide; ++j) {
    rows[j][1] = rows[j][1] + load(bias + channel);  // each output has this term once
    gather(rows[j], [&](int i, F value) HWY_ATTR {
      if (!kIsWhole && (left + i >= width || top + j >= out.height)) return;
      float* to = values + ((top + j) * width + left + i) * channels;
      if (kIsWhole || channel + kLanes <= channels) return store(adds ? value + load(to) : value, to);
      const std::size_t count = channels - channel;
      hn::StoreN(adds ? value + hn::LoadN(kFloats, to, count) : value, kFloats, to, count);
    });
  }
}

// At one place in the tiles, for one or two vectors of outputs.
template <int kVectors>
void multiply(const Tiles& in, int inputs, const Panels& panels, int place, int vector, const Tiles& out) {
  constexpr int kAtOnce = kTiles / kVectors;
  const float* weights[kVectors];
  for (int v = 0; v < kVectors; ++v) {
    const int output = (vector + v) * kLanes;
    weights[v] = panels.row(output / Conv::kPanel) + place * inputs * Conv::kPanel + output % Conv::kPanel;
  }
  for (int first = 0; first < kTiles; first += kAtOnce) {
    F sums[kTiles];
#pragma GCC unroll 12
    for (F& sum : sums) sum = all(0);
    const float* values = in.at(place, 0, first);
    for (int start = 0; start < inputs; start += kLanes, values += kGroup) {
      const std::ptrdiff_t count = HWY_MIN(kLanes, inputs - start);
#pragma GCC unroll 1
      for (std::ptrdiff_t k = 0; k < count; ++k) {
        F w[kVectors];
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) w[v] = load(weights[v] + (start + k) * Conv::kPanel);
#pragma GCC unroll 12
        for (int i = 0; i < kTiles; ++i)
          sums[i] = hn::MulAdd(hn::Set(kFloats, values[i / kVectors * kLanes + k]), w[i % kVectors], sums[i]);
      }
    }
    float* to = out.at(place, vector, first);
#pragma GCC unroll 12
    for (int i = 0; i < kTiles; ++i) store(sums[i], to + i % kVectors * kGroup + i / kVectors * kLanes);
  }
}

}  // namespace

void convolve_in_tiles(const Tensor& in, float slope, const Panels& panels, const float* bias, bool adds,
                       Tensor& out) {
  const int across = pieces_of(out.width, kSide);
  const int tiles = across * pieces_of(out.height, kSide);
  parallel_for(pieces_of(tiles, kTiles), [&](int group) HWY_ATTR {
    thread_local std::array<std::vector<float>, 2> memory;
    const Tiles before(in.channels, memory[0]);
    const Tiles after(out.channels, memory[1]);
    const auto for_each_vector = [&](int channels, const auto& work) HWY_ATTR {
      for (int tile = 0; tile < HWY_MIN(kTiles, tiles - group * kTiles); ++tile) {
        const int left = (group * kTiles + tile) % across * kSide;
        const int top = (group * kTiles + tile) / across * kSide;
        const bool is_inside = left > 0 && top > 0 && left + kSide < out.width && top + kSide < out.height;
        for (int channel = 0; channel < channels; channel += kLanes)
          work(tile, left, top, channel, is_inside && channel + kLanes <= channels);
      }
    };
    for_each_vector(in.channels, [&](int tile, int left, int top, int channel, bool is_whole) HWY_ATTR {
      (is_whole ? read_tile<true> : read_tile<false>)(in, slope, left, top, channel,
                                                      before.at(0, channel / kLanes, tile), before.stride);
    });
    for (int place = 0; place < kReach * kReach; ++place) {
      for (int vector = 0; vector < after.vectors; vector += 2)
        (vector + 1 < after.vectors ? multiply<2> : multiply<1>)(before, in.channels, panels, place, vector,
                                                                 after);
    }
    for_each_vector(out.channels, [&](int tile, int left, int top, int channel, bool is_whole) HWY_ATTR {
      (is_whole ? write_tile<true> : write_tile<false>)(after.at(0, channel / kLanes, tile), after.stride,
                                                        bias, adds, left, top, channel, out);
    });
  });
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {

Panels winograd_panels(const Panels& panels, int inputs) {
  constexpr float kG[6][3]{{1.F / 4, 0, 0},
                           {-1.F / 6, -1.F / 6, -1.F / 6},
                           {-1.F / 6, 1.F / 6, -1.F / 6},
                           {1.F / 24, 1.F / 12, 1.F / 6},
                           {1.F / 24, -1.F / 12, 1.F / 6},
                           {0, 0, 1}};
  const int length = inputs * Conv::kPanel;
  const std::size_t tiled = std::size_t{36} * length;
  Panels result{panels.count, tiled, allocate_floats(panels.count * tiled)};
  std::vector<float> row(static_cast<std::size_t>(3) * length);
  const auto combine = [](const float (&g)[3], const float* from, int count, float* to) {
    for (int k = 0; k < count; ++k)
      to[k] = g[0] * from[k] + g[1] * from[count + k] + g[2] * from[2 * count + k];
  };
  for (int panel = 0; panel < panels.count; ++panel) {
    for (int y = 0; y < 6; ++y) {
      combine(kG[y], panels.row(panel), 3 * length, row.data());
      for (int x = 0; x < 6; ++x)
        combine(kG[x], row.data(), length, result.row(panel) + (6 * y + x) * length);
    }
  }
  return result;
}

HWY_EXPORT(convolve_in_tiles);

void convolve_in_tiles(const Tensor& in, float slope, const Panels& panels, const float* bias, bool adds,
                       Tensor& out) {
  HWY_DYNAMIC_DISPATCH(convolve_in_tiles)(in, slope, panels, bias, adds, out);
}

}  // namespace evenlight
#endif
