#include "evenlight/video.h"

#include <cmath>

#include "light/apply.h"
#include "light/cells.h"
#include "light/controls.h"
#include "methods/method.h"
#include "video/motion.h"

namespace evenlight {
namespace {

// Moves the cells by a number of them along one axis, and repeats those at the edge. The
// interpolation is Catmull and Rom's: frame after frame, a linear one would blur the light away.
Cells moved(const Cells& cells, double by, bool across) {
  const int whole = static_cast<int>(std::floor(-by));
  const std::array<float, 4> weights = cubic_weights(static_cast<float>(-by - whole));
  Cells result(cells.width, cells.height);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      for (int i = 0; i < 4; ++i) {
        const Light::Cell& from = across ? cells(std::clamp(x + whole + i - 1, 0, cells.width - 1), y)
                                         : cells(x, std::clamp(y + whole + i - 1, 0, cells.height - 1));
        for (std::size_t k = 0; k < from.size(); ++k) result(x, y)[k] += weights[i] * from[k];
      }
    }
  }
  return result;
}

Cells moved(const Cells& cells, const Motion& motion) {
  return moved(moved(cells, motion.x * cells.width, true), motion.y * cells.height, false);
}

// The weight of the newest estimate at a place along one axis. What a pan has just brought into
// view has a short past, and is the running mean of that; `speed` is the motion along the axis.
double newcomer_share(int cell, int cells, double speed) {
  const double place = (cell + 0.5) / cells;
  return std::min(1., std::abs(speed) / (speed > 0 ? place : 1 - place));
}

Cells smoothed(const Cells& past, const Motion& motion, const Cells& now, double steady) {
  if (now.width != past.width || now.height != past.height) return now;
  Cells cells = moved(past, motion);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const double share = std::max(
          {steady, newcomer_share(x, cells.width, motion.x), newcomer_share(y, cells.height, motion.y)});
      cells(x, y) = mix(cells(x, y), now(x, y), static_cast<float>(share));
    }
  }
  return cells;
}

// In a dissolve each frame is much like the last, and yet the picture becomes another. So each frame is also
// compared with the one at which the picture was last found renewed.
class Renewal {
 public:
  explicit Renewal(Sketch sketch) : anchor_(std::move(sketch)) {}

  /// Returns the share of the past light that no longer belongs to the picture.
  double follow(const Sketch& now, const Motion& motion) {
    constexpr double kMoved = 0.5;  // as much as people who walk about, or a pan's parallax
    constexpr double kStill = 0.05;
    constexpr double kFarthest = 0.1;
    constexpr int kLongest = 60;  // frames in half of a dissolve
    moved_ = {moved_.x + motion.x, moved_.y + motion.y};
    const double unlike =
        unlikeness(anchor_[1], now[1], moved_);  // green, which a change of light hardly moves
    age_ = unlike < kStill ? 0 : age_ + 1;
    // The second half of a dissolve takes as long as the first, of which the start goes unnoticed.
    frames_to_hurry_ = unlike > kMoved ? 3 * age_ : std::max(frames_to_hurry_ - 1, 0);
    if (unlike > kMoved || std::max(std::abs(moved_.x), std::abs(moved_.y)) > kFarthest || age_ > kLongest) {
      anchor_ = now;
      moved_ = {};
      age_ = 0;
    }
    return frames_to_hurry_ > 0 ? 0.7 : 0;
  }

 private:
  Sketch anchor_;
  Motion moved_{};
  int age_ = 0;  // frames since the picture began to change
  int frames_to_hurry_ = 0;
};

// The latest estimate, which stands for the frames that follow it until another is due.
class Target {
 public:
  explicit Target(const Light& light) : cells_(light.width(), light.height(), light.cells()) {}

  void follow(const Motion& motion) {
    moved_ = {moved_.x + motion.x, moved_.y + motion.y};
    ++age_;
  }
  /// Smoothing blurs a change over many frames, so a few estimates in that time tell nearly as much as all.
  [[nodiscard]] bool is_stale(double smoothing) const {
    constexpr double kOldest = 8;
    constexpr double kFarthest = 1. / 32;  // a pan brings one cell into view
    return age_ + 1 > std::min(smoothing / 3, kOldest) ||
           std::max(std::abs(moved_.x), std::abs(moved_.y)) > kFarthest;
  }
  [[nodiscard]] Cells cells() const { return age_ == 0 ? cells_ : moved(cells_, moved_); }

 private:
  Cells cells_;
  Motion moved_{};
  int age_ = 0;
};

}  // namespace

struct VideoCorrector::Past {
  Sketch sketch;
  Target target;
  Cells cells = target.cells();
  Renewal renewal{sketch};
};

VideoCorrector::VideoCorrector(const Estimator& estimator) : estimator_(estimator) {}
VideoCorrector::VideoCorrector(VideoCorrector&& other) noexcept = default;
VideoCorrector& VideoCorrector::operator=(VideoCorrector&& other) noexcept = default;
VideoCorrector::~VideoCorrector() = default;

void VideoCorrector::reset() { past_.reset(); }

Light VideoCorrector::correct(const ImageView& frame, const VideoOptions& options, void* out,
                              std::ptrdiff_t out_stride) {
  if (!(options.smoothing >= 0)) invalid("smoothing is not a number of frames");
  Scene scene(frame, options.smoothing == 0 ? Scene::Look::kClose : Scene::Look::kGlance);
  const auto look_closely = [&] {
    scene = Scene(frame);
    return Target(find_light(method_of(estimator_), scene));
  };
  Light light;
  if (options.smoothing == 0) {
    reset();
    light = find_light(method_of(estimator_), scene);
  } else {
    Sketch sketch = sketch_of(scene);
    if (const std::optional<Motion> motion = past_ ? find_motion(past_->sketch, sketch) : std::nullopt) {
      const double hurry = past_->renewal.follow(sketch, *motion);
      past_->target.follow(*motion);
      if (hurry > 0 || past_->target.is_stale(options.smoothing)) past_->target = look_closely();
      past_->cells = smoothed(past_->cells, *motion, past_->target.cells(),
                              std::max(1 - std::exp(-1 / options.smoothing), hurry));
      past_->sketch = std::move(sketch);
    } else {
      past_ = std::make_unique<Past>(Past{std::move(sketch), look_closely()});
    }
    light = light_from(past_->cells);
  }
  light = adjust(light, scene, options.controls);
  apply(light, scene, out, out_stride);
  return light;
}

}  // namespace evenlight
