#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace evenlight::training {

using Bytes = std::vector<std::uint8_t>;
using Path = std::filesystem::path;

Bytes read_file(const Path& path);

/// Makes the folder if need be. A kill or a full disk leaves either the old file or the new one.
void write_file(const Path& path, std::span<const std::uint8_t> bytes);

}  // namespace evenlight::training
