// The table of file formats.
#pragma once

#include "io/document.h"

namespace evenlight {

/// The pixels that a writer takes.
struct Abilities {
  Sample deepest;
  bool alpha;
  bool any_channels = false;  ///< Also premultiplied alpha, and channels that are not alpha.
  bool pages = false;
};

struct Codec {
  Format format;
  const char* name;
  std::vector<std::string_view> extensions;  ///< The usual one first.
  bool (*recognises)(const InputFile&);
  Document (*read)(const InputFile&);
  void (*write)(const Document&, const SaveOptions&, OutputFile&);
  Abilities abilities;
};

const Codec& codec_of(Format format);

/// Recognises the file by its contents, and leaves each page's colour space and orientation set.
Document read_document(const std::shared_ptr<const InputFile>& file);

}  // namespace evenlight
