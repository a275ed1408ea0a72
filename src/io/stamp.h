// An output carries a digest of its input and settings, so that a batch knows what it has finished.
//
// Writers put the stamp where editors do not carry it over, and near the end of the file, where it
// also shows that the file is whole. One near the start is followed by `size_suffix` instead.
#pragma once

#include "core/file.h"

namespace evenlight {

constexpr std::string_view kStampPrefix = "evenlight ";

std::uint64_t digest_of(const InputFile& file);
std::string stamp_of(const InputFile& input, const std::string& recipe);

/// Always of one length.
std::string size_suffix(std::uint64_t file_size);

}  // namespace evenlight
