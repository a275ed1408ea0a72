#include "core/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <system_error>

namespace evenlight {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCopyBytes = 1 << 16;

template <typename Result>
Result checked(Result result) {
  if (result < 0) throw Error(Error::Code::kIo, std::generic_category().message(errno));
  return result;
}

[[noreturn]] void already_exists() {
  throw Error(Error::Code::kExists, "already exists; --overwrite replaces it");
}

int memory_file() { return checked(memfd_create("evenlight", MFD_CLOEXEC)); }

void write_all(int file, ByteSpan bytes) {
  while (!bytes.empty())
    bytes = bytes.subspan(checked(TEMP_FAILURE_RETRY(::write(file, bytes.data(), bytes.size()))));
}

void copy_all(int from, int to) {
  Bytes buffer(kCopyBytes);
  while (const auto size = checked(TEMP_FAILURE_RETRY(::read(from, buffer.data(), buffer.size())))) {
    write_all(to, ByteSpan(buffer).first(size));
  }
}

std::size_t read_all(int file, std::uint64_t at, std::span<std::uint8_t> into) {
  std::size_t done = 0;
  while (done < into.size()) {
    const auto size = checked(TEMP_FAILURE_RETRY(pread(file, &into[done], into.size() - done, at + done)));
    if (size == 0) break;
    done += size;
  }
  return done;
}

bool same_file(const struct stat& status, const fs::path& path) {
  struct stat other {};
  return stat(path.c_str(), &other) == 0 && other.st_dev == status.st_dev && other.st_ino == status.st_ino;
}

}  // namespace

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

InputFile::InputFile(const fs::path& path)
    : file_(checked(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC))) {
  checked(fstat(file_.get(), &status_));
  if (!S_ISREG(status_.st_mode)) {
    const Descriptor copy(memory_file());
    copy_all(file_.get(), copy.get());
    file_.reset(checked(dup(copy.get())));
  }
  map();
}

InputFile::InputFile(ByteSpan contents) : file_(memory_file()) {
  write_all(file_.get(), contents);
  map();
}

void InputFile::map() {
  const std::size_t size = checked(lseek(file_.get(), 0, SEEK_END));
  if (size == 0) damaged("the file is empty");
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_.get(), 0);
  checked(start == MAP_FAILED ? -1 : 0);
  bytes_ = {static_cast<const std::uint8_t*>(start), size};
}

InputFile::~InputFile() { munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size()); }

std::size_t InputFile::read(std::uint64_t at, std::span<std::uint8_t> into) const {
  return at < bytes_.size() ? read_all(file_.get(), at, into) : 0;
}

void InputFile::for_each_part(const std::function<void(ByteSpan)>& take) const {
  Bytes buffer(kCopyBytes);
  for (std::uint64_t at = 0; at < bytes_.size(); at += buffer.size())
    take(ByteSpan(buffer).first(read(at, buffer)));
}

void InputFile::release() const {
  madvise(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

bool InputFile::is(const fs::path& path) const { return same_file(status_, path); }

OutputFile::OutputFile(const fs::path& path, bool overwrite) : path_(path), overwrite_(overwrite) {
  std::error_code ignored;
  stream_ = path == "-" || fs::is_other(path, ignored);
  if (stream_) {
    file_.reset(memory_file());
    return;
  }
  if (fs::is_directory(path, ignored)) throw Error(Error::Code::kIo, "is a folder");
  if (!overwrite && fs::exists(fs::symlink_status(path, ignored))) already_exists();
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  partial_ = folder / (".evenlight-" + std::to_string(fs::hash_value(path.filename())) + ".part");
  // A file without a name leaves nothing behind after a kill.
  file_.reset(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
  if (file_.get() < 0) open_named();
}

// For memory cards and network shares, which have no nameless files. The next attempt at the same
// output takes over what a killed one left.
void OutputFile::open_named() {
  file_.reset(checked(open(partial_.c_str(), O_CREAT | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0666)));
  struct stat status {};
  checked(fstat(file_.get(), &status));
  if ((flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !same_file(status, partial_)) {
    throw Error(Error::Code::kExists, "is being written by another process");
  }
  named_ = true;
  checked(ftruncate(file_.get(), 0));
}

OutputFile::~OutputFile() {
  if (named_) unlink(partial_.c_str());
}

void OutputFile::write_at(std::uint64_t at, ByteSpan bytes) {
  checked(lseek(file_.get(), static_cast<off_t>(at), SEEK_SET));
  write_all(file_.get(), bytes);
  size_ = std::max(size_, at + bytes.size());
}

std::size_t OutputFile::read(std::uint64_t at, std::span<std::uint8_t> into) const {
  return read_all(file_.get(), at, into);
}

void OutputFile::commit() {
  if (stream_) {
    const Descriptor to(
        checked(path_ == "-" ? dup(STDOUT_FILENO) : open(path_.c_str(), O_WRONLY | O_CLOEXEC)));
    checked(lseek(file_.get(), 0, SEEK_SET));
    return copy_all(file_.get(), to.get());
  }
  if (named_) {
    checked(fdatasync(file_.get()));  // a share may report a full disk only now
  } else {
    const std::string self = "/proc/self/fd/" + std::to_string(file_.get());
    const auto link_as = [&](const fs::path& name) {
      return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
    };
    if (link_as(path_) == 0) return;
    if (errno != EEXIST) checked(-1);
    unlink(partial_.c_str());
    checked(link_as(partial_));
    named_ = true;
  }
  if (!overwrite_ && access(path_.c_str(), F_OK) == 0) already_exists();
  checked(std::rename(partial_.c_str(), path_.c_str()));
  named_ = false;
}

void write_file(const fs::path& path, ByteSpan contents, bool overwrite) {
  naming(path, "standard output", [&] {
    OutputFile file(path, overwrite);
    file.write(contents);
    file.commit();
  });
}

}  // namespace evenlight
