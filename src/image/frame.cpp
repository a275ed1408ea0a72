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

// Correction hardly moves black or white, so taking those for bars by mistake leaves no seam.
bool has_straight_edges(const Lines& lines, float grey) {
  double first = 0;
  double last = 0;
  for (int i = 0; i < std::min(kRinging, lines.count()); ++i) {
    first = std::max(first, lines.unlike(i, grey));
    last = std::max(last, lines.unlike(lines.count() - 1 - i, grey));
  }
  return grey < kBlack || grey > kPaper ? std::max(first, last) > 0.3 : std::min(first, last) > 0.9;
}

// Bars are one grey on two opposite sides, and end at a straight edge. A plain backdrop does not.
Rect within_bars(const ImageView& image, const Rect& whole) {
  Rect inner = whole;
  const float grey = Lines(image, inner, true).code(0, 0, 0);
  for (const bool rows : {true, false}) {
    Lines lines(image, inner, rows);
    const auto margins = lines.margins([&](int line) { return lines.unlike(line, grey) == 0; });
    if (margins.first > 0 && margins.second > 0) lines.trim(margins);
  }
  const bool rows = inner.height < whole.height && has_straight_edges(Lines(image, inner, true), grey);
  const bool columns = inner.width < whole.width && has_straight_edges(Lines(image, inner, false), grey);
  const Rect& across = columns ? inner : whole;
  const Rect& down = rows ? inner : whole;
  return {across.x, down.y, across.width, down.height};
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
  const Rect inner = within_bars(image, frame.content);
  return {inner, inner != frame.content};
}

}  // namespace evenlight
