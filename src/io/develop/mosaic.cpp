// Green is found by the gradient-based threshold-free method of Pekkucuksen and Altunbasak (2010):
// differences between green and the other colour are estimated along rows and columns, and mixed by how
// smooth they are in each of four directions. Red and blue follow from those differences.
//
// It works on roots of the values. In linear light, a strong colour's weak channels would get all the detail
// of its strong one, which shows as dark specks and beaded edges.
//
// Each step works on every pixel, whatever its colour, and later ones pick what they need. That wastes half
// of the arithmetic, and keeps all loads contiguous.
#include "io/develop/mosaic.h"

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/develop/mosaic.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

#include "image/stored-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evenlight::HWY_NAMESPACE {
namespace {

constexpr int kTileRows = 64;
constexpr int kMargin = 12;  // how far a pixel's result looks
constexpr int kLeft = 16;    // the same in whole vectors
constexpr std::ptrdiff_t kRow = kSpan + 2 * kLeft;
constexpr std::ptrdiff_t kPlane =
    kRow * (kTileRows + 2 * kMargin + 1);  // the odd row keeps planes apart in the cache

// Near black and below it the curve is straight, so that noise keeps its mean. This is the root of where it
// bends.
constexpr float kToe = 3. / 32;

HWY_INLINE F to_root(F value) {
  const F root = hn::Sqrt(hn::Max(value, all(0)) + all(kToe * kToe)) - all(kToe);
  return hn::MulAdd(hn::Min(value, all(0)), all(0.5 / kToe), root);
}

HWY_INLINE F from_root(F root) { return root * (hn::Max(root, all(0)) + all(2 * kToe)); }

// Mirroring about the outermost pixel keeps each place's colour.
int mirrored(int place, int size) {
  const int folded = std::abs(place) % (2 * size - 2);
  return folded < size ? folded : 2 * size - 2 - folded;
}

// A vector of two values in turn, for the pixels from `x` on.
HWY_INLINE F in_turn(float even, float odd, int x) {
  alignas(64) std::array<float, 18> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = i % 2 == 0 ? even : odd;
  return load(&values[x & 1]);
}

template <typename T>
void read_row(const Mosaic& mosaic, int left, int y, float* out) {
  const int width = mosaic.samples.width;
  const T* row = reinterpret_cast<const T*>(mosaic.samples.at(0, y));
  std::array<T, kRow> padded;
  if (left < 0 || left + kRow > width) {
    for (int x = 0; x < kRow; ++x) padded[x] = row[mirrored(left + x, width)];
    row = padded.data();
  } else {
    row += left;
  }
  constexpr int kKinds = kLanes == 1 ? 2 : 1;
  for (int kind = 0; kind < kKinds; ++kind) {
    const F black = in_turn(mosaic.black[y % 2 * 2], mosaic.black[y % 2 * 2 + 1], left + kind);
    const int even = mosaic.pattern(0, y % 2);
    const int odd = mosaic.pattern(1, y % 2);
    const F scale = in_turn(mosaic.scale[even] * mosaic.balance[even],
                            mosaic.scale[odd] * mosaic.balance[odd], left + kind);
    for (int x = kind; x < kRow; x += kKinds * kLanes) {
      if constexpr (std::is_integral_v<T>) {
        const F codes =
            hn::ConvertTo(kFloats, hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<T, Floats>(), row + x)));
        store(to_root(hn::Min(codes - black, all(mosaic.range)) * scale), out + x);
      } else {
        store(to_root((load_values(row + x) - black) * scale), out + x);
      }
    }
  }
}

class Tile {
 public:
  Tile(const Mosaic& mosaic, const Rect& place, std::vector<float>& memory) : mosaic_(mosaic), place_(place) {
    memory.resize(5 * kPlane);
    raw_ = memory.data();
    for (int y = 0; y < place.height + 2 * kMargin; ++y) {
      const auto read = mosaic.samples.sample == Sample::kU16 ? read_row<std::uint16_t> : read_row<float>;
      read(mosaic, place.x - kLeft, mirrored(place.y - kMargin + y, mosaic.samples.height), raw_ + y * kRow);
    }
    for (int x = 0; x < std::ssize(is_green_); ++x)
      is_green_[x] = mosaic.pattern((place.x + x) & 1, place.y & 1) == 1 ? 1 : -1;
  }

  void demosaic(const SpanWork& work) const {
    float* const across = raw_ + kPlane;
    float* const down = across + kPlane;
    float* const trust_across = down + kPlane;
    float* const trust_down = trust_across + kPlane;
    estimate_differences(1, across);
    estimate_differences(kRow, down);
    weigh(across, 1, trust_across);
    weigh(down, kRow, trust_down);
    // The mean of four directions' values, which `value` gives by the step to their side.
    const auto mixed = [&](std::ptrdiff_t i, const auto& value) HWY_ATTR {
      const F left = load(trust_across + i - 2);
      const F right = load(trust_across + i + 2);
      const F above = load(trust_down + i - 2 * kRow);
      const F below = load(trust_down + i + 2 * kRow);
      return (hn::MulAdd(left, value(-1), right * value(1)) +
              hn::MulAdd(above, value(-kRow), below * value(kRow))) /
             (left + right + above + below);
    };

    // Green less the pixel's own colour. A row of `across` is read only for itself, so the result takes its
    // place.
    float* const own = across;
    alignas(64) std::array<float, kRow> line;
    for (int y = 7; y < rows() - 7; ++y) {
      for (std::ptrdiff_t x = 0, i = y * kRow; x < kRow; x += kLanes, i += kLanes) {
        store(mixed(i,
                    [&](std::ptrdiff_t step) HWY_ATTR {
                      const float* from = (std::abs(step) == 1 ? across : down) + i;
                      return hn::MulAdd(
                          load(from), all(0.56),
                          hn::MulAdd(load(from + step), all(0.35), load(from + 2 * step) * all(0.09)));
                    }),
              &line[x]);
      }
      std::ranges::copy(line, own + y * kRow);
    }
    // Green less the colour of the diagonal neighbours.
    float* const other = down;
    for_rows(10, [&](std::ptrdiff_t i, F /*green*/) HWY_ATTR {
      const auto corners = [&](int x, int y) HWY_ATTR {
        return load(own + i - y * kRow - x) + load(own + i - y * kRow + x) + load(own + i + y * kRow - x) +
               load(own + i + y * kRow + x);
      };
      store(hn::MulSub(corners(1, 1), all(10. / 32), (corners(1, 3) + corners(3, 1)) * all(1. / 32)),
            other + i);
    });

    const std::array back{1 / mosaic_.balance[0], 1 / mosaic_.balance[1], 1 / mosaic_.balance[2]};
    Span span{.x = place_.x, .count = place_.width};
    for (int y = kMargin; y < rows() - kMargin; ++y) {
      span.y = place_.y + y - kMargin;
      const int in_row = mosaic_.pattern(0, span.y % 2) + mosaic_.pattern(1, span.y % 2) - 1;  // red or blue
      for (int x = 0; x < span.count; x += kLanes) {
        const std::ptrdiff_t i = y * kRow + kLeft + x;
        const auto is_green = load(&is_green_[x + y % 2]) > all(0);
        const F green = load(raw_ + i) + hn::IfThenZeroElse(is_green, load(own + i));
        const auto around = [&](const float* in_rows, const float* in_columns) HWY_ATTR {
          return mixed(i, [&](std::ptrdiff_t step) HWY_ATTR {
            return load((std::abs(step) == 1 ? in_rows : in_columns) + i + step);
          });
        };
        const auto put = [&](int c, F root)
                             HWY_ATTR { store(from_root(root) * all(back[c]), &span.rgb[c][x]); };
        put(1, green);
        put(in_row, green - hn::IfThenElse(is_green, around(own, other), load(own + i)));
        put(2 - in_row, green - hn::IfThenElse(is_green, around(other, own), load(other + i)));
      }
      work(span);
    }
  }

 private:
  [[nodiscard]] int rows() const { return place_.height + 2 * kMargin; }

  // Gives `step` each vector's index, and 1 for its green pixels and -1 for the others. Near a row's ends it
  // reads the next row, which spoils only the margins.
  template <typename Step>
  HWY_INLINE void for_rows(int margin, const Step& step) const {
    for (int y = margin; y < rows() - margin; ++y) {
      for (int x = 0; x < kRow; x += kLanes) step(y * kRow + x, load(&is_green_[x + y % 2]));
    }
  }

  // Green less the line's other colour, by the filter of Hamilton and Adams.
  void estimate_differences(std::ptrdiff_t step, float* out) const {
    for_rows(2, [&](std::ptrdiff_t i, F green) HWY_ATTR {
      const float* at = raw_ + i;
      const F far = (load(at - 2 * step) + load(at + 2 * step)) * all(0.25);
      store(hn::MulAdd(load(at) - load(at - step) - load(at + step), all(0.5), far) * green, out + i);
    });
  }

  // The inverse square of how much the differences change in the 5×5 pixels around each.
  void weigh(const float* differences, std::ptrdiff_t step, float* out) const {
    alignas(64) std::array<std::array<float, kRow>, 5> changes;  // of the last rows
    alignas(64) std::array<float, kRow + 2 * kLeft> columns{};
    for (int y = 3; y < rows() - 3; ++y) {
      const float* row = differences + y * kRow;
      for (int x = 0; x < kRow; x += kLanes)
        store(hn::Abs(load(row + x - step) - load(row + x + step)), &changes[y % 5][x]);
      if (y < 7) continue;
      for (int x = 0; x < kRow; x += kLanes) {
        store(load(&changes[0][x]) + load(&changes[1][x]) + load(&changes[2][x]) + load(&changes[3][x]) +
                  load(&changes[4][x]),
              &columns[kLeft + x]);
      }
      for (int x = 0; x < kRow; x += kLanes) {
        const float* at = &columns[kLeft + x];
        const F sum = load(at - 2) + load(at - 1) + load(at) + load(at + 1) + load(at + 2) + all(1e-5);
        store(all(1) / (sum * sum), out + (y - 2) * kRow + x);
      }
    }
  }

  const Mosaic& mosaic_;
  Rect place_;
  float* raw_;
  std::array<float, kRow + 1> is_green_{};  // along the tile's first row
};

template <typename T>
float bin_row(const Mosaic& mosaic, int factor, int y, int width, float* out) {
  using Sum = std::conditional_t<std::is_integral_v<T>, std::int32_t, float>;
  const int count = width * factor;
  std::vector<Sum> sums(count);
  const float share = 4.F / static_cast<float>(factor * factor);
  T largest = 0;
  for (int parity = 0; parity < 2; ++parity) {
    std::ranges::fill(sums, 0);
    for (int row = y * factor + parity; row < (y + 1) * factor; row += 2) {
      const T* HWY_RESTRICT codes = reinterpret_cast<const T*>(mosaic.samples.at(0, row));
      Sum* HWY_RESTRICT to = sums.data();
      for (int x = 0; x < count; ++x) {
        to[x] += codes[x];
        largest = codes[x] > largest ? codes[x] : largest;
      }
    }
    for (int first = 0; first < 2; ++first) {
      const int c = mosaic.pattern(first, parity);
      const float scale = mosaic.scale[c] * (c == 1 ? 0.5F : 1);
      const float most = std::is_integral_v<T> ? static_cast<float>(mosaic.range) : kLargestValue;
      for (int x = 0; x < width; ++x) {
        Sum sum = 0;
        for (int i = first; i < factor; i += 2) sum += sums[x * factor + i];
        out[3 * x + c] +=
            std::min(static_cast<float>(sum) * share - mosaic.black[2 * parity + first], most) * scale;
      }
    }
  }
  return largest;
}

}  // namespace

void demosaic(const Mosaic& mosaic, const Rect& part, const TileWork& work) {
  for_each_tile(part, kTileRows, [&](const Rect& tile) {
    thread_local std::vector<float> memory;
    Tile(mosaic, tile, memory).demosaic(work(tile));
  });
}

float bin(const Mosaic& mosaic, int factor, int y, int width, float* out) {
  return (mosaic.samples.sample == Sample::kU16 ? bin_row<std::uint16_t> : bin_row<float>)(mosaic, factor, y,
                                                                                           width, out);
}

}  // namespace evenlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evenlight {

HWY_EXPORT(demosaic);
HWY_EXPORT(bin);

void for_each_span(const Mosaic& mosaic, const Rect& part, const TileWork& work) {
  HWY_DYNAMIC_DISPATCH(demosaic)(mosaic, part, work);
}

Image binned(const Mosaic& mosaic, int factor, float& largest) {
  Image image(mosaic.samples.width / factor, mosaic.samples.height / factor, 3, Sample::kF32);
  std::vector<float> peaks(image.height);
  parallel_for(image.height, [&](int y) {
    peaks[y] = HWY_DYNAMIC_DISPATCH(bin)(mosaic, factor, y, image.width, image.row<float>(y));
  });
  largest = std::ranges::max(peaks);
  return image;
}

}  // namespace evenlight
#endif
