pkg_check_modules(libraries REQUIRED IMPORTED_TARGET GLOBAL libhwy lcms2 libutf8proc libxxhash pugixml zimg)
find_package(Eigen3 REQUIRED NO_MODULE)
add_subdirectory(core/system)

configure_file(../cmake/version.h.in ${PROJECT_BINARY_DIR}/include/evenlight/version.h)
set(public_headers ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX ^core/system/)
foreach(folder IN LISTS unbuilt_folders)
  list(FILTER sources EXCLUDE REGEX ^io/${folder}/)
endforeach()
join_by_folder(sources
  io/codecs.cpp io/missing.cpp  # a test builds these again, without codecs
  core/safetensors.cpp eval/table.cpp light/light_file.cpp  # fuzzed, unlike their folders
  video/video.cpp)  # once included, its private types draw a warning
foreach(name IN LISTS codec_names)
  set_property(SOURCE io/codecs.cpp io/missing.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS EVENLIGHT_WITH_${name}=${EVENLIGHT_WITH_${name}})
endforeach()

# Tests link these objects, and so see the whole library. Apps link `evenlight` and see its public API.
add_library(evenlight_objects OBJECT ${sources})
target_include_directories(evenlight_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${public_headers})
target_link_libraries(evenlight_objects PUBLIC
  PkgConfig::libraries ${codec_libraries} Eigen3::Eigen TBB::tbb nlohmann_json::nlohmann_json)
if(EVENLIGHT_PRECOMPILE)
  target_precompile_headers(evenlight_objects PRIVATE
    <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <vector>)
endif()
# Kernels need vectors of a known size. The last two are plain C++, of which Highway takes one.
set(targets HWY_AVX2|HWY_NEON|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR)
if(CMAKE_BUILD_TYPE STREQUAL Sanitise)
  set(parsers ${sources})
  list(FILTER parsers INCLUDE REGEX "^io/|/src/(io|io/[a-z]+|colour|options)\\.cpp$|/(table|light_file|safetensors)\\.cpp$")
  set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
else()
  string(PREPEND targets HWY_AVX3|HWY_SSE4|)  # each copy of a kernel is slow to instrument
endif()
target_compile_definitions(evenlight_objects PUBLIC "HWY_DISABLED_TARGETS=(~(${targets}))")

add_library(evenlight SHARED)
add_library(evenlight::evenlight ALIAS evenlight)
target_link_libraries(evenlight PRIVATE evenlight_objects evenlight_system)
target_include_directories(evenlight PUBLIC "$<BUILD_INTERFACE:${public_headers}>")
target_compile_features(evenlight PUBLIC cxx_std_20)
target_link_options(evenlight PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>)
set_target_properties(evenlight PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
finds_libraries(evenlight lib ${CMAKE_INSTALL_LIBDIR})
