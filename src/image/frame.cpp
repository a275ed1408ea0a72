#include "image/frame.h"

#include <algorithm>
#include <cmath>

#include "colour/profile.h"
#include "colour/transfer.h"
#include "image/samples.h"

namespace evenlight {
namespace {

constexpr int kProbes = 192;          // pixels looked at in each line
constexpr float kNoise = 8.5F / 255;  // how far compression moves a bar's pixels
constexpr int kRinging = 17;          // lines by which compression blurs a bar's edge
constexpr float kBlack = 24.F / 255;  // video's black is 16
constexpr float kPaper = 250.F / 255;

// The rows or the columns of a rectangle.
class Lines {
 public:
  Lines(const ImageView& image, Rect& rect, bool rows)
      : image_(image),
        rect_(rect),
        rows_(rows),
        is_linear_(image.space.profile().curve(1).kind() == Curve::Kind::kLinear) {}

  [[nodiscard]] int count() const { return rows_ ? rect_.height : rect_.width; }

  // How many lines at each end pass a test. If too little would be left, none does.
  template <typename Test>
  [[nodiscard]] std::pair<int, int> margins(const Test& passes) const {
    int first = 0;
    int last = 0;
    while (first < count() && passes(first)) ++first;
    while (first + last < count() && passes(count() - 1 - last)) ++last;
    return count() - first - last < kSmallestSide ? std::pair{0, 0} : std::pair{first, last};
  }

  void trim(std::pair<int, int> margins) {
    (rows_ ? rect_.y : rect_.x) += margins.first;
    (rows_ ? rect_.height : rect_.width) -= margins.first + margins.second;
  }

  [[nodiscard]] float stored(int line, int probe, int channel) const {
    const int along = static_cast<int>((probe + 0.5) / kProbes * (rows_ ? rect_.width : rect_.height));
    return value_at(image_, rect_.x + (rows_ ? along : line), rect_.y + (rows_ ? line : along), channel);
  }

  [[nodiscard]] float code(int line, int probe, int channel) const {
    const float value = stored(line, probe, channel);
    return is_linear_ ? static_cast<float>(linear_to_srgb(value)) : value;
  }

  [[nodiscard]] bool is_clear(int line) const {
    for (int probe = 0; probe < kProbes; ++probe) {
      if (stored(line, probe, image_.colours()) > 0) return false;
    }
    return true;
  }

  // The share of a line that is not this grey.
  [[nodiscard]] double unlike(int line, float grey) const {
    int count = 0;
    for (int probe = 0; probe < kProbes; ++probe) {
      bool differs = false;
      for (int c = 0; c < image_.colours(); ++c) differs |= std::abs(code(line, probe, c) - grey) > kNoise;
      count += differs ? 1 : 0;
    }
    return 1. * count / kProbes;
  }

 private:
  const ImageView& image_;
  Rect& rect_;
  bool rows_;
  bool is_linear_;
};

// Bars are one grey on two opposite sides, and end at a straight edge. A plain backdrop does not.
bool trim_bars(Lines lines) {
  const float grey = lines.code(0, kProbes / 2, 0);
  const auto [first, last] = lines.margins([&](int line) { return lines.unlike(line, grey) == 0; });
  if (first == 0 || last == 0) return false;
  double first_edge = 0;
  double last_edge = 0;
  for (int i = 0; i < std::min(kRinging, lines.count() - first - last); ++i) {
    first_edge = std::max(first_edge, lines.unlike(first + i, grey));
    last_edge = std::max(last_edge, lines.unlike(lines.count() - 1 - last - i, grey));
  }
  // Correction hardly moves black or white, so taking those for bars by mistake leaves no seam.
  const bool found = grey < kBlack || grey > kPaper ? std::max(first_edge, last_edge) > 0.3
                                                    : std::min(first_edge, last_edge) > 0.9;
  if (found) lines.trim({first, last});
  return found;
}

}  // namespace

Frame find_frame(const ImageView& image) {
  Frame frame{{0, 0, image.width, image.height}, false};
  if (image.is_raw) return frame;
  if (image.has_alpha()) {
    for (const bool rows : {true, false}) {
      Lines lines(image, frame.content, rows);
      lines.trim(lines.margins([&](int line) { return lines.is_clear(line); }));
    }
    // The colours of transparent pixels must not pass for bars.
    if (frame.content != Rect{0, 0, image.width, image.height} ||
        !(value_at(image, 0, 0, image.colours()) > 0))
      return frame;
  }
  // Rows come again, as a border's top edge is whole only once its sides are gone.
  for (const bool rows : {true, false, true}) frame.has_bars |= trim_bars(Lines(image, frame.content, rows));
  return frame;
}

}  // namespace evenlight
