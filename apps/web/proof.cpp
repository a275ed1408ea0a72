#include "proof.h"

#include <algorithm>
#include <sstream>

#include "evenlight/preview.h"

namespace evenlight::web {
namespace {

constexpr int kDraftSide = 640;  // most of a step's time goes on moving its pixels into the browser
constexpr int kTinySide = 320;
constexpr int kLeastOverview = 512;  // less would change the estimate

Image at_most(const Image& image, int side) {
  return std::max(image.width, image.height) > side ? shrink(image, side) : image;
}

// The binding names every member, so that a new one cannot be forgotten.
std::string key_of(const MethodOptions& method) {
  const auto& [name, weights, presets, ensemble, solver, consensus, selector, norm, sigma, judge, quick] =
      method;
  std::ostringstream key;
  key << name << weights << presets << ensemble << solver << consensus << selector << judge << quick
      << std::hexfloat << norm.value_or(-1) << sigma.value_or(-1);
  return key.str();
}

}  // namespace

Image shown(const Light& light, const ImageView& image) {
  const Image result = Image::like(image);
  apply(light, image, result.row(0));
  return to_srgb(result);
}

Image as_shot(const ImageView& image) {
  return image.is_raw ? shown(adjust({}, image, {.strength = 0}), image) : to_srgb(image);
}

fs::file_time_type written_at(const fs::path& path) {
  std::error_code missing;
  return fs::last_write_time(path, missing);
}

Proof::Proof(const fs::path& path, Fit fit) {
  const int side = std::max(fit.side, kLeastOverview);
  const Photo photo = Photo::open(path, side);
  size_ = photo.size();
  overview_ = at_most(photo.overview(), side);
  const std::int64_t tallest = std::int64_t{fit.height} * std::max(size_.first, size_.second) / size_.second;
  preview_ = at_most(is_raw() ? photo.image() : overview_,
                     static_cast<int>(std::min<std::int64_t>(fit.side, tallest)));
}

Light Proof::estimate(const Corrector& corrector) {
  const Settings& settings = corrector.settings();
  if (settings.light) return settings.light->for_picture(overview_);
  const std::string key = key_of(settings.method);
  const std::scoped_lock lock(mutex_);
  if (estimate_.first != key) estimate_ = {key, corrector.estimator().estimate(overview_)};
  return estimate_.second;
}

// Places that count pixels mean those of the whole photo.
Controls Proof::controls_of(const Corrector& corrector) const {
  Controls controls = corrector.settings().controls;
  const auto to_shares = [&](Spot& spot) {
    if (!spot.relative)
      spot = {(spot.x + 0.5) / size_.first, (spot.y + 0.5) / size_.second, true, spot.reach};
  };
  std::ranges::for_each(controls.neutral, to_shares);
  for (Stroke& stroke : controls.brush) std::ranges::for_each(stroke.points, to_shares);
  return controls;
}

Light Proof::light(const Corrector& corrector) {
  const Light found = estimate(corrector);
  const std::string& recipe = corrector.settings().save.recipe;
  const std::scoped_lock lock(mutex_);
  if (adjusted_.first != recipe) adjusted_ = {recipe, adjust(found, overview_, controls_of(corrector))};
  return adjusted_.second;
}

Image Proof::before() const { return as_shot(preview_); }
Image Proof::after(const Light& light) const { return shown(light, preview_); }

Image Proof::draft(const Corrector& corrector) {
  std::call_once(drafted_, [this] {
    draft_ = at_most(preview_, kDraftSide);
    tiny_ = at_most(overview_, kTinySide);
  });
  return shown(adjust(estimate(corrector), tiny_, controls_of(corrector)), draft_);
}

std::shared_ptr<Proof> Proofs::open(const fs::path& path, Fit fit) {
  const fs::file_time_type written = written_at(path);
  std::unique_lock lock(mutex_);
  const auto kept = std::ranges::find_if(entries_, [&](const std::shared_ptr<Entry>& entry) {
    return entry->written == written && entry->fit == fit && entry->path == path;
  });
  if (kept != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, kept);
  } else {
    if (entries_.size() == most_) entries_.pop_back();
    entries_.push_front(std::make_shared<Entry>(path, written, fit));
  }
  const std::shared_ptr<Entry> entry = entries_.front();
  lock.unlock();
  const std::scoped_lock opening(entry->opening);
  if (!entry->proof) entry->proof = std::make_shared<Proof>(path, fit);
  return entry->proof;
}

}  // namespace evenlight::web
