#pragma once

#include <memory>

namespace evenlight {

template <auto kRelease>
struct Releaser {
  template <typename T>
  void operator()(T* handle) const {
    kRelease(handle);
  }
};

/// A handle of a C library, with the function that frees it.
template <typename T, auto kRelease>
using Owned = std::unique_ptr<T, Releaser<kRelease>>;

}  // namespace evenlight
