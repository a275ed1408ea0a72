#include "core/system/system.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace evenlight {
namespace {

void advise(void* start, std::size_t size, int advice) {
  static const std::size_t kPage = sysconf(_SC_PAGESIZE);
  if (std::align(kPage, kPage, start, size) != nullptr) madvise(start, size / kPage * kPage, advice);
}

}  // namespace

std::shared_ptr<std::uint8_t> allocate_large(std::size_t size) {
  // Linux aligns only a whole number of huge pages. Any other size has up to a thousand small ones at its
  // ends.
  constexpr std::size_t kHugePage = 2 << 20;
  if (size > kHugePage) size += -size % kHugePage;
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(start, size);
  return {static_cast<std::uint8_t*>(start), [size](std::uint8_t* bytes) { munmap(bytes, size); }};
}

void prefer_huge_pages(void* start, std::size_t size) { advise(start, size, MADV_HUGEPAGE); }

void give_back_pages(void* start, std::size_t size) { advise(start, size, MADV_DONTNEED); }

std::optional<std::uint64_t> physical_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::string identity_of(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino);
}

std::filesystem::path make_private_folder(const std::filesystem::path& parent) {
  std::string name = parent / "evenlight-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  return name;
}

void* function_beside(const void* address, const char* name) {
  Dl_info found{};
  void* library = dladdr(address, &found) != 0 ? dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (library == nullptr) return nullptr;
  void* function = dlsym(library, name);
  dlclose(library);
  return function;
}

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace evenlight
