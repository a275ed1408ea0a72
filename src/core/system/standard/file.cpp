// Files are held in memory: an input from the start, and an output until it is whole.
#include "core/file.h"

#include <cstdio>
#include <random>

#include "core/owned.h"
#include "core/system/system.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

void close(std::FILE* stream) {
  if (stream != stdin && stream != stdout) std::fclose(stream);
}

using Stream = Owned<std::FILE, close>;

void check(bool succeeded) {
  if (!succeeded) throw Error(Error::Code::kIo, std::generic_category().message(errno));
}

Bytes read_all(const fs::path& path) {
  const Stream stream(path == "-" ? stdin : std::fopen(path.string().c_str(), "rb"));
  check(stream != nullptr);
  Bytes contents;
  Bytes part(kCopyBytes);
  while (const std::size_t size = std::fread(part.data(), 1, part.size(), stream.get()))
    append(contents, ByteSpan(part).first(size));
  check(std::ferror(stream.get()) == 0);
  return contents;
}

void write_all(const fs::path& path, ByteSpan contents) {
  Stream stream(path == "-" ? stdout : std::fopen(path.string().c_str(), "wb"));
  check(stream != nullptr);
  check(contents.empty() || std::fwrite(contents.data(), contents.size(), 1, stream.get()) == 1);
  check((path == "-" ? std::fflush(stdout) : std::fclose(stream.release())) == 0);
}

}  // namespace

struct InputFile::State {
  Bytes contents;
  fs::path path;
};

InputFile::InputFile(const fs::path& path)
    : InputFile(std::make_unique<State>(State{read_all(path), fs::absolute(path_of_input(path))})) {}

InputFile::InputFile(ByteSpan contents) : InputFile(std::make_unique<State>(State{copy_of(contents)})) {}

InputFile::InputFile(std::unique_ptr<State> state) : state_(std::move(state)), bytes_(state_->contents) {
  if (bytes_.empty()) damaged("the file is empty");
}

InputFile::~InputFile() = default;

std::size_t InputFile::read(std::uint64_t at, std::span<std::uint8_t> into) const {
  return copy_part(bytes_, at, into);
}

void InputFile::release() const {}

bool InputFile::is(const fs::path& path) const {
  std::error_code missing;
  return fs::equivalent(state_->path, path, missing);
}

struct OutputFile::State : MemoryOutput {};

OutputFile::OutputFile(const fs::path& path, bool overwrite)
    : to_(path, overwrite), state_(std::make_unique<State>()) {
  // A folder that cannot be written is refused now, and not after the work.
  std::error_code error;
  const fs::path trial = fs::path(to_.partial) += '-' + std::to_string(std::random_device()());
  if (!to_.is_stream && fs::create_directory(trial, error)) fs::remove(trial, error);
  if (error) throw Error(Error::Code::kIo, error.message());
}

OutputFile::~OutputFile() = default;

void OutputFile::write_at(std::uint64_t at, ByteSpan bytes) {
  state_->write_at(at, bytes);
  size_ = state_->size();
}

std::size_t OutputFile::read(std::uint64_t at, std::span<std::uint8_t> into) const {
  return state_->read(at, into);
}

// There are no locks, so the hidden name is a folder, in which each attempt has a place of its own. Clearing
// it removes what a killed attempt left, and makes one that is still running fail, not show half a file.
void OutputFile::commit() {
  if (to_.is_stream) return write_all(to_.path, state_->bytes);
  const auto clear = [](const fs::path* folder) {
    std::error_code ignored;
    fs::remove_all(*folder, ignored);
  };
  const std::unique_ptr<const fs::path, decltype(clear)> cleared(&to_.partial);
  try {
    fs::create_directory(to_.partial);
    const fs::path whole = make_private_folder(to_.partial) / "output";
    write_all(whole, state_->bytes);
    to_.check_free();
    fs::rename(whole, to_.path);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory || error.code() == std::errc::file_exists)
      throw Error(Error::Code::kExists, "is being written by another process");
    throw Error(Error::Code::kIo, error.code().message());
  } catch (const Error&) {
    to_.check_free();  // the attempt that cleared this one's place has finished the output
    throw;
  }
}

}  // namespace evenlight
