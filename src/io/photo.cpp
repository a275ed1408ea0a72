#include "evenlight/photo.h"

#include <algorithm>

#include "io/convert.h"

namespace evenlight {
namespace {

void copy(const InputFile& from, OutputFile& to) {
  Bytes buffer(1 << 20);
  while (const std::size_t size = from.read(to.size(), buffer)) to.write(ByteSpan(buffer).first(size));
}

void write(Document document, const Codec& codec, const SaveOptions& options, OutputFile& file) {
  if (document.pages.size() > 1 && !codec.abilities.pages) {
    unsupported(std::string(codec.name) + " cannot hold the source's " +
                std::to_string(document.pages.size()) + " pages");
  }
  for (Page& page : document.pages) {
    page = fitted(page, codec.abilities, std::min(page.image.sample, codec.abilities.deepest));
    if (codec.format != document.format) page.icc_is_implied = false;
  }
  codec.write(document, options, file);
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

Photo Photo::open(const std::filesystem::path& path) {
  return naming(path, [&] {
    return Photo(std::make_unique<Document>(read_document(std::make_shared<InputFile>(path))));
  });
}

const Image& Photo::image() const { return document_->pages.front().image; }
Format Photo::format() const { return document_->format; }

Light Photo::correct(const Estimator& estimator) {
  std::vector<Light> lights;
  for (const Page& page : document_->pages) {
    lights.push_back(estimator.correct(page.image, page.image.row(0)));
    document_->changed |= !lights.back().is_white();
  }
  return lights.front();
}

void Photo::apply(const Light& light) {
  for (const Page& page : document_->pages) evenlight::apply(light, page.image, page.image.row(0));
  document_->changed |= !light.is_white();
}

void Photo::save(const std::filesystem::path& path, const SaveOptions& options) const {
  naming(path, "standard output", [&] {
    if (options.quality && (*options.quality < 1 || *options.quality > 100))
      invalid("the quality is not between 1 and 100");
    if (document_->source && document_->source->is(path)) {
      throw Error(Error::Code::kExists, "is the input, which is never replaced");
    }
    const Format format = options.format.value_or(format_of_name(path).value_or(document_->format));
    OutputFile file(path, options.overwrite);
    if (!document_->changed && format == document_->format && !options.quality && !options.subsampling) {
      copy(*document_->source, file);  // encoding again would only lose
    } else {
      write(*document_, codec_of(format), options, file);
    }
    file.commit();
  });
}

}  // namespace evenlight
