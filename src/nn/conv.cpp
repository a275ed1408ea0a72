#include "nn/conv.h"

#include <algorithm>

#include "core/parallel.h"
#include "nn/winograd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/conv.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

struct ConvJob {
  const Tensor& in;
  float slope;
  const Panels& panels;
  const float* bias;
  ConvShape shape;
  bool adds;
  Tensor& out;
};

// Each block of sums fills the registers.
constexpr int kMostVectors = kLanes == 16 ? 3 : 2;
constexpr int kPixels = kLanes == 16 ? 8 : 6;
constexpr int kBandRows = 8;

// Some rows of the output, and a padded copy of the input that they need, which stays in the cache.
struct Band {
  Band(const ConvJob& job, int top, std::vector<float>& memory)
      : rows(HWY_MIN(kBandRows, job.out.height - top)),
        row_length((job.in.width + 2 * job.shape.padding) * job.shape.inputs),
        out(job.out.at(0, top)) {
    const ConvShape& shape = job.shape;
    const int needed = (rows - 1) * shape.stride + shape.size;
    memory.resize(HWY_MAX(memory.size(), static_cast<std::size_t>(needed * row_length)));
    in = memory.data();
    const int margin = shape.padding * shape.inputs;
    const int count = job.in.width * shape.inputs;
    const float slope = job.slope;
    for (int i = 0; i < needed; ++i) {
      float* to = &memory[i * row_length];
      const int y = top * shape.stride - shape.padding + i;
      if (y < 0 || y >= job.in.height) {
        std::fill_n(to, row_length, 0.F);
        continue;
      }
      const float* from = job.in.at(0, y);
      to = std::fill_n(to, margin, 0.F);
      for (int k = 0; k < count; ++k) to[k] = from[k] * (from[k] < 0 ? slope : 1);
      std::fill_n(to + count, margin, 0.F);
    }
  }

  int rows;
  std::ptrdiff_t row_length;
  const float* in;
  float* out;
};

// The sums of kPixels pixels, for a few vectors of outputs.
template <int kVectors>
HWY_INLINE void sum_block(const ConvJob& job, const Band& band, const float* const* in, int first_output,
                          float (&results)[kPixels][kVectors * kLanes]) {
  const float* weights[kVectors];
  F sums[kPixels][kVectors];
#pragma GCC unroll 8
  for (int v = 0; v < kVectors; ++v) {
    const int output = first_output + v * kLanes;
    weights[v] = job.panels.row(output / Conv::kPanel) + output % Conv::kPanel;
#pragma GCC unroll 8
    for (auto& pixel : sums) pixel[v] = load(job.bias + output);
  }

  const std::ptrdiff_t run = job.shape.size * job.shape.inputs;
  std::ptrdiff_t tap = 0;
  for (std::ptrdiff_t start = 0; start < band.row_length * job.shape.size; start += band.row_length) {
    for (std::ptrdiff_t k = start; k < start + run; ++k, tap += Conv::kPanel) {
      F w[kVectors];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) w[v] = load(weights[v] + tap);
#pragma GCC unroll 8
      for (int p = 0; p < kPixels; ++p) {
        const F value = hn::Set(kFloats, in[p][k]);
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) sums[p][v] = hn::MulAdd(value, w[v], sums[p][v]);
      }
    }
  }
#pragma GCC unroll 8
  for (int p = 0; p < kPixels; ++p) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) store(sums[p][v], &results[p][v * kLanes]);
  }
}

template <int kVectors>
void add_band(const ConvJob& job, const Band& band, int first_output) {
  const int pixels = band.rows * job.out.width;
  const int outputs = HWY_MIN(kVectors * kLanes, job.shape.outputs - first_output);
  int x = 0;
  int y = 0;
  for (int first = 0; first < pixels; first += kPixels) {
    const float* in[kPixels];
    for (const float*& pixel : in) {
      pixel =
          y < band.rows ? band.in + (y * band.row_length + x * job.shape.inputs) * job.shape.stride : band.in;
      if (++x < job.out.width) continue;
      x = 0;
      ++y;
    }
    float results[kPixels][kVectors * kLanes];
    sum_block<kVectors>(job, band, in, first_output, results);
    for (int p = 0; p < HWY_MIN(kPixels, pixels - first); ++p) {
      float* HWY_RESTRICT out = band.out + (first + p) * job.shape.outputs + first_output;
      int k = 0;
      for (; k + kLanes <= outputs; k += kLanes)
        store(job.adds ? load(out + k) + load(&results[p][k]) : load(&results[p][k]), out + k);
      for (; k < outputs; ++k) out[k] = (job.adds ? out[k] : 0) + results[p][k];
    }
  }
}

}  // namespace

void convolve(const Tensor& in, float slope, const Panels& panels, const float* bias, ConvShape shape,
              bool adds, Tensor& out) {
  const ConvJob job{in, slope, panels, bias, shape, adds, out};
  const int vectors = pieces_of(job.shape.outputs, kLanes);
  const int bands = pieces_of(job.out.height, kBandRows);
  parallel_for(bands * pieces_of(vectors, kMostVectors), [&](int task) HWY_ATTR {
    thread_local std::vector<float> memory;
    const int vector = task / bands * kMostVectors;
    const int left = vectors - vector;
    const auto work = left >= kMostVectors ? add_band<kMostVectors> : left == 2 ? add_band<2> : add_band<1>;
    work(job, Band(job, task % bands * kBandRows, memory), vector * kLanes);
  });
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {
namespace {

[[noreturn]] void misfit() { invalid("a layer of the network does not fit its input"); }

Panels panels_in(const Weights& weights, int count, int depth) {
  const std::size_t length = static_cast<std::size_t>(depth) * Conv::kPanel;
  return {count, length, weights.room_for(count * length)};
}

}  // namespace

Conv::Conv(const Weights& weights, const std::string& name, ConvShape shape) : shape_(shape) {
  const StoredTensor& stored = weights.tensor(name + ".weight");
  using Sides = std::vector<std::int64_t>;
  const bool is_linear = shape.size == 1 && stored.shape == Sides{shape.outputs, shape.inputs};
  if (!is_linear && stored.shape != Sides{shape.outputs, shape.inputs, shape.size, shape.size})
    wrong_shape(name + ".weight");

  const int taps = shape.size * shape.size;
  const int depth = taps * shape.inputs;
  panels_ = panels_in(weights, pieces_of(shape.outputs, kPanel), depth);
  std::vector<float> rows(static_cast<std::size_t>(depth) * kPanel);
  for (int panel = 0; panel < panels_.count; ++panel) {
    const int outputs = std::min(kPanel, shape.outputs - panel * kPanel);
    read_floats(stored, panel * rows.size(),
                std::span(rows).first(static_cast<std::size_t>(outputs) * depth));
    auto* to = panels_.row(panel);
    for (int tap = 0; tap < taps; ++tap) {
      for (int input = 0; input < shape.inputs; ++input, to += kPanel) {
        for (int k = 0; k < kPanel; ++k) to[k] = rows[k * depth + input * taps + tap];
      }
    }
  }
  bias_ = weights.floats(name + ".bias", shape.outputs);
  bias_.resize(static_cast<std::size_t>(panels_.count) * kPanel);
}

Conv Conv::for_large_tensors() const {
  Conv conv = *this;
  if (!is_tiled_ && shape_.size == 3 && shape_.stride == 1 && shape_.padding == 1) {
    conv.panels_ = winograd_panels(panels_, shape_.inputs);
    conv.is_tiled_ = true;
  }
  return conv;
}

HWY_EXPORT(convolve);

int Conv::shrunk(int side) const {
  if (side + 2 * shape_.padding < shape_.size) misfit();
  return (side + 2 * shape_.padding - shape_.size) / shape_.stride + 1;
}

Tensor Conv::operator()(const Tensor& x, float slope) const {
  Tensor result;
  assign(result, x, slope);
  return result;
}

void Conv::assign(Tensor& result, const Tensor& x, float slope) const {
  result.reshape(shrunk(x.width), shrunk(x.height), shape_.outputs);
  run(x, slope, false, result);
}

void Conv::add_to(Tensor& sum, const Tensor& x, float slope) const { run(x, slope, true, sum); }

void Conv::run(const Tensor& x, float slope, bool adds, Tensor& out) const {
  if (x.channels != shape_.inputs || out.channels != shape_.outputs || out.width != shrunk(x.width) ||
      out.height != shrunk(x.height))
    misfit();
  if (is_tiled_) return convolve_in_tiles(x, slope, panels_, bias_.data(), adds, out);
  HWY_DYNAMIC_DISPATCH(convolve)(x, slope, panels_, bias_.data(), shape_, adds, out);
}

UpConv::UpConv(const Weights& weights, const std::string& name, int inputs, int outputs) {
  constexpr int kTaps = 4 * 4;
  static_assert(kTaps == Conv::kPanel, "each output channel is one panel");
  const StoredTensor& stored = weights.tensor(name + ".weight");
  if (stored.shape != std::vector<std::int64_t>{inputs, outputs, 4, 4}) wrong_shape(name + ".weight");
  taps_.shape_ = {inputs, outputs * kTaps};
  taps_.bias_.resize(taps_.shape_.outputs);
  taps_.panels_ = panels_in(weights, outputs, inputs);
  std::vector<float> row(taps_.shape_.outputs);
  for (int input = 0; input < inputs; ++input) {
    read_floats(stored, input * row.size(), row);
    for (int k = 0; k < outputs; ++k)
      std::copy_n(&row[k * kTaps], kTaps, taps_.panels_.row(k) + input * kTaps);
  }
  bias_ = weights.floats(name + ".bias", outputs);
}

Tensor UpConv::operator()(const Tensor& x, int width, int height) const {
  const Tensor taps = taps_(x);
  Tensor result(width, height, static_cast<int>(bias_.size()));
  // Tap j of input pixel i lands on output pixel 2i + j - 1, so each output has two inputs along an axis.
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      float* out = result.at(column, row);
      std::copy(bias_.begin(), bias_.end(), out);
      for (int y = std::max(0, (row + 1) / 2 - 1); y <= std::min((row + 1) / 2, x.height - 1); ++y) {
        for (int i = std::max(0, (column + 1) / 2 - 1); i <= std::min((column + 1) / 2, x.width - 1); ++i) {
          const float* tap = taps.at(i, y) + 4 * (row + 1 - 2 * y) + (column + 1 - 2 * i);
          for (int k = 0; k < result.channels; ++k) out[k] += tap[k * Conv::kPanel];
        }
      }
    }
  }
  return result;
}

}  // namespace evenlight
#endif
