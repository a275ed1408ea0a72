// What a Photo holds.
#pragma once

#include <mutex>

#include "io/document.h"

namespace evenlight {

struct Photo::Impl : Document {
  explicit Impl(Document document) : Document(std::move(document)) {}
  static Document& of(const Photo& photo) { return *photo.impl_; }

  std::mutex mutex;
  std::optional<Image> whole;  ///< Of a raw page, once it has been asked for.
};

/// Applies the controls to a light of a page. Their pixels are those of the page's size in the file.
Light adjust(const Light& light, const Scene& scene, const Page& page, const Controls& controls);

/// Corrects each page by the light that `find` gives for it, with the controls applied, and returns the
/// first's.
Light correct(Photo& photo, const std::function<Light(const Scene&)>& find, const Controls& controls);

}  // namespace evenlight
