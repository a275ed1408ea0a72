// One look at a picture: all that methods and the apply kernel need to know beforehand.
#pragma once

#include "image/frame.h"
#include "image/thumbnail.h"

namespace evenlight {

constexpr int kThumbnailSide = 64;
constexpr double kMiddleGrey = 0.18;

class Scene {
 public:
  /// A glance reads a ninth as many pixels: enough to apply a light, or to follow a video's motion.
  enum class Look : std::uint8_t { kClose, kGlance };

  /// Throws if the view is not valid. Its pixels must outlive the scene.
  explicit Scene(const ImageView& image, Look look = Look::kClose);

  /// Its clipping level is in units of `white`, as are all colours here.
  [[nodiscard]] const ImageView& image() const { return image_; }
  /// The stored value that stands for white: 1, but for linear floats.
  [[nodiscard]] float white() const { return white_; }
  /// The scene of a small stand-in, for correcting the part `content` of the picture that it stands for.
  /// It has no more thumbnails to give.
  [[nodiscard]] Scene standing_for(const Rect& content) const {
    Scene scene = *this;
    scene.frame_ = {content, false};
    return scene;
  }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// The frame's content, upright, at 64×64 or at another size.
  [[nodiscard]] const Thumbnail& thumbnail() const { return thumbnail_; }
  [[nodiscard]] Thumbnail thumbnail(int width, int height) const;
  /// The same with the content's own shape, no larger than it and at most `side` long.
  [[nodiscard]] Thumbnail thumbnail_within(int side) const;

  [[nodiscard]] double mean_luminance() const { return mean_luminance_; }
  /// -1 at black, 0 at the picture's mean, towards 1 above it.
  [[nodiscard]] double brightness(const Vec3& wide) const {
    return (luminance(wide) - mean_luminance_) / (luminance(wide) + mean_luminance_);
  }
  /// False for a colourless, tiny or very thin picture.
  [[nodiscard]] bool shows_light() const;

 private:
  ImageView image_;
  Frame frame_{};
  float white_ = 1;
  Thumbnail detail_;  // at twice the size, if the picture is large enough for one to give the other
  Thumbnail thumbnail_;
  double mean_luminance_ = 0;
};

}  // namespace evenlight
