#include "evenlight/photo.h"

#include <algorithm>
#include <cmath>

#include "io/convert.h"
#include "io/metadata/exif.h"
#include "io/stamp.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

void copy(const InputFile& from, OutputFile& to) {
  from.for_each_part([&](ByteSpan part) { to.write(part); });
}

bool is_copy(const fs::path& path, const InputFile& source) {
  std::error_code missing;
  return fs::file_size(path, missing) == source.bytes().size() &&
         digest_of(InputFile(path)) == digest_of(source);
}

// `correct` changes a page's pixels, and says by which light.
template <typename Correct>
Light correct_pages(Document& document, const Correct& correct) {
  std::vector<Light> lights;
  for (Page& page : document.pages) {
    lights.push_back(naming(document.name, [&] { return correct(page.image); }));
    document.changed |= !lights.back().is_white() && page.image.colours() == 3;
    if (page.image.is_raw) page.image.clip = INFINITY;  // its highlights have been recovered
  }
  return lights.front();
}

Light adjust_and_apply(const Light& light, const Image& image, const Controls& controls) {
  Light adjusted = adjust(light, image, controls);
  apply(adjusted, image, image.row(0));
  return adjusted;
}

}  // namespace

Photo::Photo(std::unique_ptr<Document> document) : document_(std::move(document)) {}
Photo::Photo(Photo&& other) noexcept = default;
Photo& Photo::operator=(Photo&& other) noexcept = default;
Photo::~Photo() = default;

Photo::Photo(const Image& image) : document_(std::make_unique<Document>()) {
  if (image.data == nullptr || image.bgr) invalid("a photo needs pixels with red first");
  document_->pages.push_back({.image = image});
}

Photo Photo::open(const fs::path& path) {
  return naming(path, [&] {
    return Photo(std::make_unique<Document>(read_document(std::make_shared<InputFile>(path), path)));
  });
}

const Image& Photo::image() const { return document_->pages.front().image; }
Format Photo::format() const { return document_->format; }
std::optional<std::int64_t> Photo::time() const { return time_of(document_->metadata.exif); }

Light Photo::correct(const Estimator& estimator, const Controls& controls) {
  return correct_pages(*document_, [&](const Image& image) {
    return controls.change_nothing() ? estimator.correct(image, image.row(0))
                                     : adjust_and_apply(estimator.estimate(image), image, controls);
  });
}

Light Photo::apply(const Light& light, const Controls& controls) {
  return correct_pages(*document_,
                       [&](const Image& image) { return adjust_and_apply(light, image, controls); });
}

Light Photo::apply(const LightFile& light, const Controls& controls) {
  return apply(naming(document_->name, [&] { return light.for_picture(image()); }), controls);
}

Format Photo::output_format(const SaveOptions& options, const fs::path& path) const {
  if (options.format) return *options.format;
  const Format usual = default_output(document_->format);
  // A PNG that is called .jpg stays a PNG under that name.
  if (usual == document_->format && path.extension() == document_->name.extension()) return usual;
  return format_of_name(path).value_or(usual);
}

void Photo::save(const fs::path& path, const SaveOptions& options) const {
  naming(path, "standard output", [&] {
    const Format format = output_format(options, path);
    options.check(format);
    const InputFile* source = document_->source.get();
    if (source != nullptr && source->is(path))
      throw Error(Error::Code::kExists, "is the input, which is never replaced");
    // Encoding again would only lose.
    const bool copies = source != nullptr && !document_->changed && format == document_->format &&
                        !options.quality && !options.subsampling && !options.depth;
    if (copies && path != "-" && is_copy(path, *source)) return;

    OutputFile file(path, options.overwrite);
    if (copies) {
      copy(*source, file);
    } else {
      Document document = fitted(*document_, codec_of(format), options);
      if (source != nullptr && !options.recipe.empty()) document.stamp = stamp_of(*source, options.recipe);
      codec_of(format).write(document, options, file);
    }
    file.commit();
  });
}

}  // namespace evenlight
