#pragma once

#include "core/bytes.h"

/// Defines `ByteSpan name()`, the contents of a file in models/, built into the library.
#define EVENLIGHT_EMBED(name, file)                                                                         \
  asm("/* " EVENLIGHT_DIGEST " */\n.pushsection .rodata\n.balign 64\n" #name                                \
      "_begin:\n.incbin \"" EVENLIGHT_MODELS "/" file "\"\n" #name "_end:\n.popsection");                   \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t name##_begin[], name##_end[];                 \
  static ByteSpan name() {                                                                                  \
    return {name##_begin,                                                                                   \
            reinterpret_cast<std::uintptr_t>(name##_end) - reinterpret_cast<std::uintptr_t>(name##_begin)}; \
  }
