#include "io/photo.h"

#include <cmath>

#include "io/codecs.h"
#include "io/develop/raw_page.h"
#include "io/metadata/exif.h"
#include "io/save.h"
#include "light/controls.h"
#include "methods/method.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

std::pair<int, int> upright_size(const Page& page) {
  const auto [width, height] = page.full_size.value_or(std::pair(page.image.width, page.image.height));
  return swaps_axes(page.image.orientation) ? std::pair(height, width) : std::pair(width, height);
}

Controls in_shares(Controls controls, const Page& page) {
  if (!page.full_size) return controls;
  const auto [width, height] = upright_size(page);
  const auto convert = [&](Spot& spot) {
    if (spot.relative) return;
    if (spot.x >= width || spot.y >= height) invalid("a spot or a stroke is outside the picture");
    spot = {(spot.x + 0.5) / width, (spot.y + 0.5) / height, true, spot.reach};
  };
  std::ranges::for_each(controls.neutral, convert);
  for (Stroke& stroke : controls.brush) std::ranges::for_each(stroke.points, convert);
  return controls;
}

}  // namespace

Light adjust(const Light& light, const Scene& scene, const Page& page, const Controls& controls) {
  return adjust(light, scene, in_shares(controls, page));
}

Light correct(Photo& photo, const std::function<Light(const Scene&)>& find, const Controls& controls) {
  Document& document = Photo::Impl::of(photo);
  std::vector<Light> lights;
  for (Page& page : document.pages) {
    // A raw page puts off one correction until it is saved. It cannot if someone holds its pixels.
    if (page.raw && (page.light || static_cast<Photo::Impl&>(document).whole))
      page = {.image = photo.image()};
    naming(document.name, [&] {
      const Scene scene(page.image);
      const Light& light = lights.emplace_back(adjust(find(scene), scene, in_shares(controls, page)));
      document.changed |=
          page.image.is_raw || !light.tone().empty() || (!light.is_white() && page.image.colours() == 3);
      if (page.raw) {
        page.light = light;
        return;
      }
      apply(light, scene, page.image.row(0), 0);
      if (page.image.is_raw) page.image.clip = INFINITY;  // its highlights have been recovered
    });
  }
  // Both eyes of a stereo pair must get the same colours.
  for (Document& view : document.views) {
    view.changed = document.changed;
    apply(lights.front(), view.pages.front().image, view.pages.front().image.row(0));
  }
  return lights.front();
}

Photo::Photo(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Photo::Photo(Photo&& other) noexcept = default;
Photo& Photo::operator=(Photo&& other) noexcept = default;
Photo::~Photo() = default;

Photo::Photo(const Image& image) : impl_(std::make_unique<Impl>(Document{.pages = {{.image = image}}})) {
  if (image.data == nullptr || image.bgr) invalid("a photo needs pixels with red first");
}

Photo Photo::open(const fs::path& path) { return open(path, INT_MAX); }

Photo Photo::open(const fs::path& path, int side) {
  Document document =
      naming(path, [&] { return read_document(std::make_shared<InputFile>(path), path, side); });
  document.is_on_disk = path != "-";
  return Photo(std::make_unique<Impl>(std::move(document)));
}

Photo Photo::decode(ByteSpan bytes, int side) {
  const fs::path name = Document().name;
  return Photo(std::make_unique<Impl>(
      naming(name, [&] { return read_document(std::make_shared<InputFile>(bytes), name, side); })));
}

const Image& Photo::image() const {
  const Page& page = impl_->pages.front();
  if (!page.raw) return page.image;
  const std::scoped_lock lock(impl_->mutex);
  if (!impl_->whole) impl_->whole = naming(impl_->name, [&] { return whole_picture(page); });
  return *impl_->whole;
}

const Image& Photo::overview() const { return impl_->pages.front().image; }
std::pair<int, int> Photo::size() const { return upright_size(impl_->pages.front()); }
Format Photo::format() const { return impl_->format; }
std::optional<std::int64_t> Photo::time() const { return time_of(impl_->metadata.exif); }

Light Photo::correct(const Estimator& estimator, const Controls& controls) {
  return evenlight::correct(
      *this, [&](const Scene& scene) { return find_light(method_of(estimator), scene); }, controls);
}

Light Photo::apply(const Light& light, const Controls& controls) {
  return evenlight::correct(*this, [&](const Scene& /*scene*/) { return light; }, controls);
}

Light Photo::apply(const LightFile& light, const Controls& controls) {
  return evenlight::correct(
      *this, [&](const Scene& scene) { return light.for_picture(scene.image()); }, controls);
}

Format Photo::output_format(const SaveOptions& options, const fs::path& path) const {
  return evenlight::output_format(*impl_, options, path);
}

Saved Photo::save(const fs::path& path, const SaveOptions& options) const {
  return evenlight::save(*impl_, path, options);
}

Bytes Photo::encode(const SaveOptions& options) const {
  MemoryOutput memory;
  naming(impl_->name, [&] { evenlight::save(*impl_, output_format(options), options, memory); });
  return std::move(memory.bytes);
}

}  // namespace evenlight
