// An input is mapped, and an output has no name until it is whole.
#include "core/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <system_error>

namespace evenlight {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(-1); }
  void reset(int number) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

template <typename Result>
Result checked(Result result) {
  if (result < 0) throw Error(Error::Code::kIo, std::generic_category().message(errno));
  return result;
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
  struct stat other{};
  return stat(path.c_str(), &other) == 0 && other.st_dev == status.st_dev && other.st_ino == status.st_ino;
}

}  // namespace

struct InputFile::State {
  Descriptor file;
  struct stat status{};

  explicit State(const fs::path& path)
      : file(checked(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC))) {
    checked(fstat(file.get(), &status));
    if (S_ISREG(status.st_mode)) return;
    const Descriptor copy(memory_file());
    copy_all(file.get(), copy.get());
    file.reset(checked(dup(copy.get())));
  }

  explicit State(ByteSpan contents) : file(memory_file()) { write_all(file.get(), contents); }
};

InputFile::InputFile(const fs::path& path) : InputFile(std::make_unique<State>(path)) {}

InputFile::InputFile(ByteSpan contents) : InputFile(std::make_unique<State>(contents)) {}

InputFile::InputFile(std::unique_ptr<State> state) : state_(std::move(state)) {
  const std::size_t size = checked(lseek(state_->file.get(), 0, SEEK_END));
  if (size == 0) damaged("the file is empty");
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, state_->file.get(), 0);
  checked(start == MAP_FAILED ? -1 : 0);
  bytes_ = {static_cast<const std::uint8_t*>(start), size};
}

InputFile::~InputFile() { munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size()); }

std::size_t InputFile::read(std::uint64_t at, std::span<std::uint8_t> into) const {
  return at < bytes_.size() ? read_all(state_->file.get(), at, into) : 0;
}

void InputFile::release() const {
  madvise(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

bool InputFile::is(const fs::path& path) const { return same_file(state_->status, path); }

struct OutputFile::State {
  Descriptor file;
  fs::path name;  // if it has one, and that is not yet the output's

  ~State() {
    if (!name.empty()) unlink(name.c_str());
  }

  // For memory cards and network shares, which have no nameless files. The next attempt at the same
  // output takes over what a killed one left.
  void open_named(const fs::path& partial) {
    file.reset(checked(open(partial.c_str(), O_CREAT | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0666)));
    struct stat status{};
    checked(fstat(file.get(), &status));
    if ((flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !same_file(status, partial)) {
      throw Error(Error::Code::kExists, "is being written by another process");
    }
    name = partial;
    checked(ftruncate(file.get(), 0));
  }
};

OutputFile::OutputFile(const fs::path& path, bool overwrite)
    : to_(path, overwrite), state_(std::make_unique<State>()) {
  // A file without a name leaves nothing behind after a kill.
  state_->file.reset(to_.is_stream
                         ? memory_file()
                         : open(to_.partial.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
  if (state_->file.get() < 0) state_->open_named(to_.partial);
}

OutputFile::~OutputFile() = default;

void OutputFile::write_at(std::uint64_t at, ByteSpan bytes) {
  checked(lseek(state_->file.get(), static_cast<off_t>(at), SEEK_SET));
  write_all(state_->file.get(), bytes);
  size_ = std::max(size_, at + bytes.size());
}

std::size_t OutputFile::read(std::uint64_t at, std::span<std::uint8_t> into) const {
  return read_all(state_->file.get(), at, into);
}

void OutputFile::commit() {
  const int file = state_->file.get();
  if (to_.is_stream) {
    const Descriptor stream(
        checked(to_.path == "-" ? dup(STDOUT_FILENO) : open(to_.path.c_str(), O_WRONLY | O_CLOEXEC)));
    checked(lseek(file, 0, SEEK_SET));
    return copy_all(file, stream.get());
  }
  if (!state_->name.empty()) {
    checked(fdatasync(file));  // a share may report a full disk only now
  } else {
    const std::string self = "/proc/self/fd/" + std::to_string(file);
    const auto link_as = [&](const fs::path& name) {
      return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
    };
    if (link_as(to_.path) == 0) return;
    if (errno != EEXIST) checked(-1);
    to_.check_free();
    // Another process may be replacing the same output.
    const fs::path own = fs::path(to_.partial) += '-' + std::to_string(getpid()) + '-' + std::to_string(file);
    unlink(own.c_str());
    checked(link_as(own));
    state_->name = own;
  }
  to_.check_free();
  checked(std::rename(state_->name.c_str(), to_.path.c_str()));
  state_->name.clear();
}

}  // namespace evenlight
