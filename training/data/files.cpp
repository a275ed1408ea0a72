#include "data/files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

#include "evenlight/error.h"

namespace evenlight::training {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Error io_error(const std::string& verb, const Path& path) {
  return {Error::Code::kIo,
          "cannot " + verb + " " + path.string() + ": " + std::generic_category().message(errno)};
}

}  // namespace

Bytes read_file(const Path& path) {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw io_error("read", path);
  Bytes bytes(std::filesystem::file_size(path));
  if (std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) throw io_error("read", path);
  return bytes;
}

void write_file(const Path& path, std::span<const std::uint8_t> bytes) {
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  const Path part = path.string() + ".part";
  const File file(std::fopen(part.c_str(), "wb"), std::fclose);
  if (!file) throw io_error("write", path);
  if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
    const Error error = io_error("write", path);
    std::filesystem::remove(part);
    throw Error(error);
  }
  std::filesystem::rename(part, path);
}

}  // namespace evenlight::training
