// Advice to the system on the whole pages within a block of memory.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace evenlight {

inline void advise(void* start, std::size_t size, int advice) {
  static const std::size_t kPage = sysconf(_SC_PAGESIZE);
  if (std::align(kPage, kPage, start, size) != nullptr) madvise(start, size / kPage * kPage, advice);
}

/// Faulting a large picture in by small pages takes longer than correcting it.
inline void prefer_huge_pages(void* start, std::size_t size) { advise(start, size, MADV_HUGEPAGE); }

/// Their contents are lost.
inline void give_back_pages(void* start, std::size_t size) { advise(start, size, MADV_DONTNEED); }

}  // namespace evenlight
