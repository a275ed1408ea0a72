// HEIF and AVIF. Pictures arrive upright.
#pragma once

#include "io/document.h"

namespace evenlight {

struct HeifDetails : Details {
  int depth = 10;  ///< For 16-bit samples.
};

bool is_avif(const InputFile& file);
bool is_heif(const InputFile& file);
Document read_heif(const InputFile& file);
void write_avif(const Document& document, const SaveOptions& options, OutputFile& file);

}  // namespace evenlight
