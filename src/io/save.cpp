#include "io/save.h"

#include "evenlight/version.h"
#include "io/convert.h"
#include "io/metadata/sidecar.h"
#include "io/metadata/xmp.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

Bytes sidecars_of(const Document& document) {
  if (document.sidecars) return *document.sidecars;
  return document.is_on_disk ? described_by_sidecars(document.name) : Bytes();
}

}  // namespace

bool is_to_be_copied(const Document& document, Format format, const SaveOptions& options) {
  return document.source && !document.changed && format == document.format && !options.quality &&
         !options.subsampling && !options.depth && !is_resized(document.pages.front(), options) &&
         (!options.srgb || document.pages.front().icc.empty()) && sidecars_of(document).empty();
}

Stamp stamp_for(const InputFile& input, ByteSpan sidecars, const std::string& request,
                const std::string& recipe) {
  return {digest_of(input),
          digest_of(bytes_of(request)),
          digest_of(sidecars, digest_of(bytes_of(kVersion + recipe))),
          {}};
}

bool is_copy(const fs::path& path, const InputFile& source) {
  std::error_code missing;
  return fs::file_size(path, missing) == source.bytes().size() &&
         digest_of(InputFile(path)) == digest_of(source);
}

Format output_format(const Document& document, const SaveOptions& options, const fs::path& path) {
  if (options.format) return *options.format;
  const Format usual = default_output(document.format);
  // A PNG that is called .jpg stays a PNG under that name.
  if (usual == document.format && path.extension() == document.name.extension()) return usual;
  return format_of_name(path).value_or(usual);
}

Saved save(const Document& document, Format format, const SaveOptions& options, Output& output) {
  options.check(format);
  if (is_to_be_copied(document, format, options)) {
    document.source->for_each_part([&](ByteSpan part) { output.write(part); });
    return {.copied = true};
  }
  Document described = document;
  const Bytes sidecars = sidecars_of(document);
  merge_xmp(described.metadata.xmp, Xmp(sidecars));
  if (!described.stamp && document.source && !options.recipe.empty())
    described.stamp = stamp_for(*document.source, sidecars, options.recipe, options.recipe);
  const Document ready = fitted(std::move(described), codec_of(format), options);
  codec_of(format).write(ready, options, output);
  return {.dropped = {ready.dropped.begin(), ready.dropped.end()}};
}

Saved save(const Document& document, const fs::path& path, const SaveOptions& options) {
  return naming(path, "standard output", [&] {
    const Format format = output_format(document, options, path);
    options.check(format);
    if (document.source && document.source->is(path))
      throw Error(Error::Code::kExists, "is the input, which is never replaced");
    check_not_read(path, options.inputs);
    if (document.is_on_disk) check_not_read(path, sidecar_names(document.name));
    if (path != "-" && is_to_be_copied(document, format, options) && is_copy(path, *document.source))
      return Saved{.copied = true};
    OutputFile file(path, options.overwrite);
    Saved saved = save(document, format, options, file);
    file.commit();
    return saved;
  });
}

}  // namespace evenlight
