// A photo that is open on the page. Its light is kept, and controls redo only a preview.
#pragma once

#include <list>

#include "choices.h"

namespace evenlight::web {

/// Pictures come as upright 8-bit sRGB, at most `side` pixels long. Threads may share one.
class Proof {
 public:
  explicit Proof(const fs::path& path);

  /// Of the upright photo.
  [[nodiscard]] std::pair<int, int> size() const;
  [[nodiscard]] bool is_raw() const { return image_.is_raw; }

  Image before(int side);
  /// Small and quick, for a slider that is moving.
  Image draft(const Choices& choices);
  Image after(const Choices& choices, int side);
  Image map(const Choices& choices, int side);
  [[nodiscard]] LightSummary summary(const Light& found) const;
  /// The very light that an export takes out.
  Light light(const Choices& choices) { return adjusted(choices, image_); }

 private:
  Light estimate(const Choices& choices);
  Light adjusted(const Choices& choices, const ImageView& image);
  Image preview(int side);

  Image image_;
  Image draft_;
  Image tiny_;  // what the controls of a draft look at
  std::mutex mutex_;
  Image preview_;
  int side_ = 0;
  std::map<std::string, Light> lights_;
};

/// A picture as the camera left it, as `Proof::before` gives it.
Image as_shot(const ImageView& image);

/// The few photos that were last looked at. Threads may share one.
class Proofs {
 public:
  /// Opens the file again if it has changed.
  std::shared_ptr<Proof> open(const fs::path& path);

 private:
  struct Entry {
    fs::path path;
    fs::file_time_type written;
    std::shared_ptr<Proof> proof;
  };
  std::mutex mutex_;
  std::list<Entry> entries_;  // the latest first
};

}  // namespace evenlight::web
