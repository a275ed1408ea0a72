#include "image/thumbnail.h"

#include <algorithm>

#include "core/parallel.h"
#include "image/colour_space.h"
#include "image/samples.h"

namespace evenlight {
namespace {

constexpr int kFewestPerCell = 3;

// The pixels that one cell covers along one axis, and how many of them are read.
struct Run {
  int start, length, taken;

  Run(int origin, std::int64_t size, int cell, int cells, int lines) {
    const int begin = static_cast<int>(cell * size / cells);
    start = origin + begin;
    length = static_cast<int>(((cell + 1) * size + cells - 1) / cells) - begin;
    taken = std::min(length, std::max(kFewestPerCell, lines / cells + 1));
  }
  // `phase` runs from 0 to 1.
  [[nodiscard]] int place(int i, double phase) const {
    return start +
           (taken == length ? i : std::min(length - 1, static_cast<int>((i + phase) * length / taken)));
  }
};

// Shifts each line by the golden ratio, so that stripes and tiles do not alias.
double phase_of(int line) { return std::fmod(0.5 + line * std::numbers::phi, 1); }

float bounded(float value, float high) { return value > 0 ? std::min(value, high) : 0; }

template <typename T>
class Averager {
 public:
  Averager(const ImageView& image, Rect part, int width, int height, float white, int lines)
      : image_(image), part_(part), white_(white), lines_(lines), result_(width, height) {
    for (int c = 0; c < 3; ++c) {
      const Curve& curve = profile_of(image).curve(c);
      if (sizeof(T) == 1) {
        tables_[c] = curve.decoding8();
      } else if (curve.kind() != Curve::Kind::kLinear) {
        tables_[c] = curve.decoding();
      }
      offsets_[c] = image.colours() == 1 ? 0 : image.bgr ? 2 - c : c;
    }
    for (int phase = 0; phase < kPhases; ++phase) {
      for (int x = 0; x < width; ++x) {
        const Run run(part.x, part.width, x, width, lines);
        if (phase == 0) taken_.push_back(run.taken);
        for (int i = 0; i < run.taken; ++i) {
          columns_[phase].push_back(std::ptrdiff_t{run.place(i, phase_of(phase))} * image.channels);
        }
      }
    }
  }

  Thumbnail run() {
    parallel_for(result_.height, [&](int y) { image_.has_alpha() ? fill_row<true>(y) : fill_row<false>(y); });
    return std::move(result_);
  }

 private:
  static constexpr int kPhases = 5;

  // A raw pixel that saturated the sensor is clipped, or it would be magenta. Others keep their headroom.
  [[nodiscard]] float ceiling_of(const T* pixel) const {
    if (std::is_integral_v<T> || !image_.is_raw) return kLargestValue;
    bool saturated = false;
    for (int c = 0; c < 3; ++c) saturated |= pixel[offsets_[c]] >= 0.97F * image_.clip * image_.headroom[c];
    return saturated ? std::min(image_.clip, kLargestValue) : kLargestValue;
  }

  [[nodiscard]] float linear(int c, float value, float ceiling) const {
    if (tables_[c] == nullptr) return bounded(value / kWhite<T>, ceiling);
    constexpr float kLast = sizeof(T) == 1 ? 255 : Curve::kCodes;
    return tables_[c][std::lrint(bounded(value * (kLast / kWhite<T>), kLast))];
  }

  template <bool kHasAlpha>
  void fill_row(int y) {
    const Run rows(part_.y, part_.height, y, result_.height, lines_);
    const bool premultiplied = image_.alpha == Alpha::kPremultiplied;
    for (int i = 0; i < rows.taken; ++i) {
      const int line = y * rows.taken + i;
      const T* row = reinterpret_cast<const T*>(image_.at(0, rows.place(i, phase_of(line))));
      const std::ptrdiff_t* column = columns_[line % kPhases].data();
      for (int x = 0; x < result_.width; ++x) {
        std::array<float, 3> sum{};
        float seen = 0;
        for (int k = 0; k < taken_[x]; ++k) {
          const T* pixel = row + *column++;
          const float alpha = kHasAlpha ? bounded(pixel[image_.colours()] / kWhite<T>, 1) : 1;
          seen += alpha;
          const float ceiling = ceiling_of(pixel);
#pragma GCC unroll 3
          for (int c = 0; c < 3; ++c) {
            const T value = pixel[offsets_[c]];
            if (kHasAlpha && premultiplied) {
              sum[c] += alpha * linear(c, value / alpha, ceiling);
            } else if constexpr (std::is_integral_v<T>) {
              sum[c] += alpha * (sizeof(T) == 1 || tables_[c] != nullptr ? tables_[c][value]
                                                                         : value * (1 / kWhite<T>));
            } else {
              sum[c] += alpha * linear(c, value, ceiling);
            }
          }
        }
        result_(x, y).colour = result_(x, y).colour + Vec3{sum[0], sum[1], sum[2]};
        result_(x, y).coverage += seen;
      }
    }
    const double most = image_.is_raw ? std::max(1.F, std::ranges::max(image_.headroom)) : 1;
    for (int x = 0; x < result_.width; ++x) {
      Average& cell = result_(x, y);
      cell.colour = profile_of(image_).to_wide() * cell.colour / (white_ * std::max(cell.coverage, 1e-9));
      for (double& value : cell.colour) value = std::clamp(value, 0., most);
      cell.coverage /= rows.taken * taken_[x];
    }
  }

  const ImageView& image_;
  Rect part_;
  float white_;
  int lines_;
  Thumbnail result_;
  std::array<const float*, 3> tables_{};  // null where values are linear already
  std::array<int, 3> offsets_{};
  std::vector<int> taken_;
  std::array<std::vector<std::ptrdiff_t>, kPhases> columns_;
};

}  // namespace

Thumbnail make_thumbnail(const ImageView& image, Rect part, int width, int height, float white, int lines) {
  if (swaps_axes(image.orientation)) std::swap(width, height);
  Thumbnail stored = with_type(image.sample, [&]<typename T>(T) {
    return Averager<T>(image, part, width, height, white, lines).run();
  });
  return image.orientation == 1 ? stored : upright(stored, image.orientation);
}

Thumbnail halved(const Thumbnail& thumbnail) {
  Thumbnail half(thumbnail.width / 2, thumbnail.height / 2);
  for (int y = 0; y < 2 * half.height; ++y) {
    for (int x = 0; x < 2 * half.width; ++x) {
      const auto& [colour, coverage] = thumbnail(x, y);
      half(x / 2, y / 2).colour = half(x / 2, y / 2).colour + colour * coverage;
      half(x / 2, y / 2).coverage += coverage;
    }
  }
  for (Average& cell : half.values) cell = {cell.colour / std::max(cell.coverage, 1e-9), cell.coverage / 4};
  return half;
}

}  // namespace evenlight
