#include "nn/conv.h"

#include <algorithm>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/conv.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

struct Job {
  const Tensor& in;  // padded
  const Image& panels;
  const float* bias;
  ConvShape shape;
  Tensor& out;
};

// Each block of sums fills the registers.
constexpr int kMostVectors = kLanes == 16 ? 3 : 2;
constexpr int kPixels = kLanes == 16 ? 8 : 6;
constexpr int kBlocksPerTask = 8;

template <int kVectors>
void block(const Job& job, int first_pixel, int first_output) {
  const int pixels = job.out.width * job.out.height;
  const float* in[kPixels];
  const float* weights[kVectors];
  F sums[kPixels][kVectors];
  for (int p = 0; p < kPixels; ++p) {
    const int pixel = HWY_MIN(first_pixel + p, pixels - 1);
    in[p] = job.in.at(pixel % job.out.width * job.shape.stride, pixel / job.out.width * job.shape.stride);
  }
#pragma GCC unroll 8
  for (int v = 0; v < kVectors; ++v) {
    const int output = first_output + v * kLanes;
    weights[v] = job.panels.row<float>(output / Conv::kPanel) + output % Conv::kPanel;
#pragma GCC unroll 8
    for (int p = 0; p < kPixels; ++p) sums[p][v] = load(job.bias + output);
  }

  const std::ptrdiff_t run = job.shape.size * job.shape.inputs;
  const std::ptrdiff_t row = job.in.width * job.shape.inputs;
  std::ptrdiff_t tap = 0;
  for (std::ptrdiff_t start = 0; start < row * job.shape.size; start += row) {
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

  float results[kPixels][kVectors * kLanes];
#pragma GCC unroll 8
  for (int p = 0; p < kPixels; ++p) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) store(sums[p][v], &results[p][v * kLanes]);
  }
  const int outputs = HWY_MIN(kVectors * kLanes, job.shape.outputs - first_output);
  for (int p = 0; p < HWY_MIN(kPixels, pixels - first_pixel); ++p) {
    std::copy_n(results[p], outputs, job.out.at(first_pixel + p, 0) + first_output);
  }
}

}  // namespace

Tensor padded(const Tensor& x, int padding, float slope) {
  Tensor result(x.width + 2 * padding, x.height + 2 * padding, x.channels);
  const int count = x.width * x.channels;
  for (int y = 0; y < x.height; ++y) {
    const float* from = x.at(0, y);
    float* to = result.at(padding, y + padding);
    for (int i = 0; i < count; ++i) to[i] = from[i] * (from[i] < 0 ? slope : 1);
  }
  return result;
}

void convolve(const Tensor& in, const Image& panels, const float* bias, ConvShape shape, Tensor& out) {
  const Job job{in, panels, bias, shape, out};
  const int pixels = out.width * out.height;
  const int vectors = pieces_of(shape.outputs, kLanes);
  const int runs = pieces_of(pixels, kPixels * kBlocksPerTask);
  parallel_for(runs * pieces_of(vectors, kMostVectors), [&](int task) {
    const int vector = task / runs * kMostVectors;
    const int left = vectors - vector;
    const auto work = left >= kMostVectors ? block<kMostVectors> : left == 2 ? block<2> : block<1>;
    const int first = task % runs * kPixels * kBlocksPerTask;
    for (int pixel = first; pixel < HWY_MIN(pixels, first + kPixels * kBlocksPerTask); pixel += kPixels) {
      work(job, pixel, vector * kLanes);
    }
  });
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {
Conv::Conv(const Weights& weights, const std::string& name, ConvShape shape) : shape_(shape) {
  const StoredTensor& stored = weights.tensor(name + ".weight");
  using Sides = std::vector<std::int64_t>;
  const bool is_linear = shape.size == 1 && stored.shape == Sides{shape.outputs, shape.inputs};
  if (!is_linear && stored.shape != Sides{shape.outputs, shape.inputs, shape.size, shape.size})
    wrong_shape(name + ".weight");

  const int taps = shape.size * shape.size;
  const int depth = taps * shape.inputs;
  panels_ = Image(depth * kPanel, pieces_of(shape.outputs, kPanel), 1, Sample::kF32);
  std::vector<float> rows(static_cast<std::size_t>(depth) * kPanel);
  for (int panel = 0; panel < panels_.height; ++panel) {
    const int outputs = std::min(kPanel, shape.outputs - panel * kPanel);
    read_floats(stored, panel * rows.size(),
                std::span(rows).first(static_cast<std::size_t>(outputs) * depth));
    auto* to = panels_.row<float>(panel);
    for (int tap = 0; tap < taps; ++tap) {
      for (int input = 0; input < shape.inputs; ++input, to += kPanel) {
        for (int k = 0; k < kPanel; ++k) to[k] = rows[k * depth + input * taps + tap];
      }
    }
  }
  bias_ = weights.floats(name + ".bias", shape.outputs);
  bias_.resize(static_cast<std::size_t>(panels_.height) * kPanel);
}

HWY_EXPORT(padded);
HWY_EXPORT(convolve);

Tensor Conv::operator()(const Tensor& x, float slope) const {
  const auto shrunk = [&](int side) { return (side + 2 * shape_.padding - shape_.size) / shape_.stride + 1; };
  if (x.channels != shape_.inputs || std::min(x.width, x.height) + 2 * shape_.padding < shape_.size) {
    invalid("a layer of the network does not fit its input");
  }
  Tensor result(shrunk(x.width), shrunk(x.height), shape_.outputs);
  const bool copies = shape_.padding > 0 || slope != 1;
  const Tensor copy = copies ? HWY_DYNAMIC_DISPATCH(padded)(x, shape_.padding, slope) : Tensor();
  HWY_DYNAMIC_DISPATCH(convolve)(copies ? copy : x, panels_, bias_.data(), shape_, result);
  return result;
}

UpConv::UpConv(const Weights& weights, const std::string& name, int inputs, int outputs) {
  constexpr int kTaps = 4 * 4;
  static_assert(kTaps == Conv::kPanel, "each output channel is one panel");
  const StoredTensor& stored = weights.tensor(name + ".weight");
  if (stored.shape != std::vector<std::int64_t>{inputs, outputs, 4, 4}) wrong_shape(name + ".weight");
  taps_.shape_ = {inputs, outputs * kTaps};
  taps_.bias_.resize(taps_.shape_.outputs);
  taps_.panels_ = Image(inputs * kTaps, outputs, 1, Sample::kF32);
  std::vector<float> row(taps_.shape_.outputs);
  for (int input = 0; input < inputs; ++input) {
    read_floats(stored, input * row.size(), row);
    for (int k = 0; k < outputs; ++k)
      std::copy_n(&row[k * kTaps], kTaps, taps_.panels_.row<float>(k) + input * kTaps);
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
