find_package(PkgConfig REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
  libavif libhwy lcms2 libheif libjpeg libpng libtiff-4>=4.5 libwebp libwebpmux libxxhash zlib)
include(../cmake/libraw.cmake)

configure_file(../cmake/version.h.in ${PROJECT_BINARY_DIR}/include/evenlight/version.h)
set(public_headers ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)

# Tests link these objects, and so see the whole library. Apps link `evenlight` and see its public API.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(evenlight_objects OBJECT ${sources})
target_include_directories(evenlight_objects PUBLIC . ${public_headers})
target_link_libraries(evenlight_objects PUBLIC
  PkgConfig::libraries libraw Eigen3::Eigen TBB::tbb nlohmann_json::nlohmann_json)
# Kernels are built for AVX-512, AVX2, SSE4, NEON and plain C++. They need vectors of a known size.
set(unbuilt HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)
if(CMAKE_BUILD_TYPE STREQUAL Sanitise)
  string(APPEND unbuilt |HWY_SSE4|HWY_AVX3)  # each copy of a kernel is slow to instrument
endif()
target_compile_definitions(evenlight_objects PUBLIC "HWY_DISABLED_TARGETS=(${unbuilt})")

if(CMAKE_BUILD_TYPE STREQUAL Sanitise)
  file(GLOB_RECURSE parsers io/*.cpp colour/icc.cpp eval/table.cpp light/light_file.cpp nn/safetensors.cpp settings/*.cpp)
  set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

# A method's weights, models/METHOD*, are built into its file src/methods/METHOD/METHOD.cpp.
file(GLOB methods RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/methods methods/*)
foreach(method IN LISTS methods)
  file(GLOB weights ${PROJECT_SOURCE_DIR}/models/${method}*.safetensors)
  if(weights)
    # The digest keeps a compiler cache from serving old weights.
    set(digests "")
    foreach(file IN LISTS weights)
      file(MD5 ${file} digest)
      string(APPEND digests ${digest})
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
    set_source_files_properties(methods/${method}/${method}.cpp PROPERTIES COMPILE_DEFINITIONS
      "EVENLIGHT_MODELS=\"${PROJECT_SOURCE_DIR}/models\";EVENLIGHT_DIGEST=\"${digests}\"")
  endif()
endforeach()

add_library(evenlight SHARED)
add_library(evenlight::evenlight ALIAS evenlight)
target_link_libraries(evenlight PRIVATE evenlight_objects)
target_include_directories(evenlight PUBLIC "$<BUILD_INTERFACE:${public_headers}>")
target_compile_features(evenlight PUBLIC cxx_std_20)
set_target_properties(evenlight PROPERTIES INSTALL_RPATH $ORIGIN/evenlight
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
