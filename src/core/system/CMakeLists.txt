file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.safetensors)
set(choices "")
foreach(file IN LISTS models)
  cmake_path(GET file FILENAME name)
  string(CONFIGURE [[
  if (name == "@name@") {
    alignas(64) static constexpr std::uint8_t kBytes[] = {
#embed "@file@"
    };
    return kBytes;
  }
]] choice @ONLY)
  string(APPEND choices "${choice}")
endforeach()
file(CONFIGURE OUTPUT models_embedded.cpp @ONLY CONTENT [[
#include "core/system/system.h"

std::span<const std::uint8_t> evenlight::embedded(std::string_view name) {
@choices@  return {};
}
]])
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/models_embedded.cpp)
# C++ has #embed only from C++26 on, but GCC and Clang take it earlier.
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)

# evenlight_linux and evenlight_standard. A program takes from these archives only what it calls.
foreach(system linux standard)
  add_library(evenlight_${system} STATIC EXCLUDE_FROM_ALL
    signals.cpp ${system}/file.cpp ${system}/system.cpp ${embedded})
  target_include_directories(evenlight_${system} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(evenlight_${system} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
add_library(evenlight_system ALIAS evenlight_${EVENLIGHT_SYSTEM})
