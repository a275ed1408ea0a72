#include "proof.h"

#include <algorithm>

namespace evenlight::web {
namespace {

constexpr int kDraftSide = 800;
constexpr int kTinySide = 320;
constexpr std::size_t kKeptLights = 16;
constexpr std::size_t kKeptPhotos = 3;

Image shown(const Light& light, const ImageView& image) {
  const Image result = Image::like(image);
  apply(light, image, result.row(0));
  return to_srgb(result);
}

}  // namespace

Image as_shot(const ImageView& image) { return shown(adjust({}, image, {.strength = 0}), image); }

Proof::Proof(const fs::path& path)
    : image_(Photo::open(path).image()),
      draft_(shrink(image_, kDraftSide)),
      tiny_(shrink(draft_, kTinySide)) {}

std::pair<int, int> Proof::size() const {
  const bool lies_on_its_side = image_.orientation > 4;
  return lies_on_its_side ? std::pair(image_.height, image_.width) : std::pair(image_.width, image_.height);
}

Light Proof::estimate(const Choices& choices) {
  if (choices.settings.light) return choices.settings.light->for_picture(image_);
  const std::lock_guard lock(mutex_);
  if (!lights_.contains(choices.method)) {
    if (lights_.size() == kKeptLights) lights_.clear();
    lights_.emplace(choices.method, Estimator(choices.settings.method).estimate(image_));
  }
  return lights_.at(choices.method);
}

Light Proof::adjusted(const Choices& choices, const ImageView& image) {
  const Controls& controls = choices.settings.controls;
  return choices.matched ? adjust(*choices.matched, image, controls_after_match(controls))
                         : adjust(estimate(choices), image, controls);
}

Image Proof::preview(int side) {
  const std::lock_guard lock(mutex_);
  if (side != side_) preview_ = shrink(image_, side);
  side_ = side;
  return preview_;
}

Image Proof::before(int side) { return as_shot(preview(side)); }
Image Proof::draft(const Choices& choices) { return shown(adjusted(choices, tiny_), draft_); }
Image Proof::after(const Choices& choices, int side) { return shown(light(choices), preview(side)); }
Image Proof::map(const Choices& choices, int side) { return draw(light(choices), image_, side); }
LightSummary Proof::summary(const Light& found) const { return summarise(found, image_); }

std::shared_ptr<Proof> Proofs::open(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(path, missing);
  const auto kept = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.path == path && entry.written == written; });
  if (kept != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, kept);
  } else {
    if (entries_.size() == kKeptPhotos) entries_.pop_back();
    entries_.push_front({path, written, std::make_shared<Proof>(path)});
  }
  return entries_.front().proof;
}

}  // namespace evenlight::web
