# The trainer is a project of its own. To train from a pack, it needs only LibTorch and a few header libraries.
# It keeps to CMake 3.25 and C++20, as rented GPU machines have older tools, and nvcc 13 refuses GCC 16.
cmake_minimum_required(VERSION 3.25)
project(evenlight-training LANGUAGES C CXX)

option(EVENLIGHT_TRAINING_TESTS "Build the tests, which need GoogleTest" OFF)
include(CheckLanguage)
check_language(CUDA)
include(CMakeDependentOption)
cmake_dependent_option(EVENLIGHT_CUDA "Render rooms on the GPU" ON CMAKE_CUDA_COMPILER OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
include_directories(${PROJECT_SOURCE_DIR} ${root}/src ${root}/include)
include_directories(SYSTEM ${root}/.deps/include)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")

# PyTorch's own CMake package demands the CUDA toolkit that it was built with, so name its parts directly.
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env --modify PYTHONPATH=path_list_append:${root}/.deps/python python3 -c
          "import importlib.util as u; print(u.find_spec('torch').submodule_search_locations[0])"
  OUTPUT_VARIABLE importable_torch OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_path(TORCH_ROOT lib/libtorch.so HINTS ${importable_torch} DOC "PyTorch or LibTorch, 2.7 or later")
if(NOT TORCH_ROOT)
  message(FATAL_ERROR "LibTorch was not found. Run scripts/install-training, or set TORCH_ROOT.")
endif()
add_library(libtorch INTERFACE)
target_include_directories(libtorch SYSTEM INTERFACE ${TORCH_ROOT}/include
                                                     ${TORCH_ROOT}/include/torch/csrc/api/include)
target_link_directories(libtorch INTERFACE ${TORCH_ROOT}/lib)
# Nothing calls libtorch.so, but loading it registers the CUDA kernels.
target_link_libraries(libtorch INTERFACE -Wl,--no-as-needed,--allow-shlib-undefined torch torch_cpu c10)

# The loops that do their own arithmetic. Everything else waits on LibTorch, and is left unoptimised.
add_library(training-kernels STATIC
  ${root}/src/colour/difference.cpp ${root}/src/colour/temperature.cpp ${root}/src/core/safetensors.cpp
  ${root}/src/core/file.cpp ${root}/src/core/system/linux/file.cpp ${root}/src/eval/table.cpp
  data/cbor.cpp data/codec.cpp data/features.cpp data/files.cpp data/stb.c
  rooms/furniture.cpp rooms/palette.cpp rooms/random_room.cpp rooms/render_cpu.cpp rooms/still_life.cpp)
target_compile_options(training-kernels PRIVATE -O2)
set(EVENLIGHT_ARCH native CACHE STRING "The processor that will make samples, as for -march")
set(native -O3 -march=${EVENLIGHT_ARCH} -fno-math-errno -fno-trapping-math
  $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mprefer-vector-width=512>)
set_source_files_properties(rooms/render_cpu.cpp PROPERTIES COMPILE_OPTIONS "${native}")
set_source_files_properties(data/features.cpp PROPERTIES COMPILE_OPTIONS "${native};-ffast-math")  # vectorises log

file(GLOB simulator CONFIGURE_DEPENDS simulator/*.cpp)
add_library(training-simulator STATIC ${simulator})
target_compile_options(training-simulator PRIVATE ${native} -DNDEBUG -Wno-maybe-uninitialized)
target_link_libraries(training-simulator PUBLIC training-kernels)
set_target_properties(training-simulator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 4)

if(EVENLIGHT_CUDA)
  set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "Newer GPUs compile this one's PTX when they load it")
  enable_language(CUDA)
  add_library(training-cuda STATIC rooms/render_cuda.cu)
  set_target_properties(training-cuda PROPERTIES CUDA_STANDARD 17)
  target_compile_options(training-cuda PRIVATE -O2 --use_fast_math --extended-lambda)
  target_compile_definitions(training-cuda INTERFACE EVENLIGHT_CUDA)
  target_link_libraries(training-kernels PUBLIC training-cuda)
endif()

add_library(training STATIC
  data/folders.cpp data/pack.cpp data/picture_file.cpp data/pixels.cpp data/room_store.cpp data/sensors.cpp
  data/tensor_file.cpp
  loop/checkpoint.cpp loop/gradients.cpp loop/optimiser.cpp loop/pool.cpp loop/train.cpp loop/validation.cpp
  methods/blend.cpp methods/edits.cpp methods/errors.cpp methods/field.cpp methods/gan.cpp methods/harm.cpp
  networks/backbone.cpp networks/field_net.cpp networks/gan_nets.cpp networks/grid_net.cpp networks/layers.cpp
  networks/vectors.cpp
  samples/batch.cpp samples/meanings.cpp samples/scenes.cpp samples/skin.cpp samples/trust.cpp)
target_link_libraries(training PUBLIC training-simulator libtorch -fopenmp)
target_compile_options(training PUBLIC -fopenmp)
target_precompile_headers(training PRIVATE pch.h)
set_target_properties(training PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

# To make a pack, it reads pictures through the library.
find_library(EVENLIGHT_LIBRARY evenlight HINTS ${root}/build/lib)
if(EVENLIGHT_LIBRARY)
  target_link_libraries(training PUBLIC ${EVENLIGHT_LIBRARY})
  target_compile_definitions(training PUBLIC EVENLIGHT_WITH_LIBRARY)
endif()

add_executable(evenlight-train main.cpp)
target_link_libraries(evenlight-train PRIVATE training)
target_precompile_headers(evenlight-train REUSE_FROM training)

if(EVENLIGHT_TRAINING_TESTS)
  find_package(GTest REQUIRED)
  add_executable(training-tests
    tests/command_test.cpp tests/data_test.cpp tests/networks_test.cpp tests/rooms_test.cpp tests/samples_test.cpp
    tests/support.cpp tests/train_test.cpp)
  target_link_libraries(training-tests PRIVATE training GTest::gtest_main)
  target_precompile_headers(training-tests REUSE_FROM training)
  set_target_properties(training-tests PROPERTIES UNITY_BUILD ON)
  file(GENERATE OUTPUT paths.h CONTENT
    "#pragma once\n#define EVENLIGHT_ROOT \"${root}\"\n#define EVENLIGHT_TRAIN \"$<TARGET_FILE:evenlight-train>\"\n")
  target_include_directories(training-tests PRIVATE ${PROJECT_BINARY_DIR})
  add_dependencies(training-tests evenlight-train)

  # All sources as one, so that clang-tidy parses LibTorch's headers once.
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  file(WRITE ${PROJECT_BINARY_DIR}/lint.cpp ${sources})
  add_custom_target(lint VERBATIM COMMAND_EXPAND_LISTS COMMAND
    clang-tidy-22 --quiet --config-file=${root}/.clang-tidy --header-filter=^${PROJECT_SOURCE_DIR}/ lint.cpp --
    -std=c++20 -DEVENLIGHT_WITH_LIBRARY "-I$<JOIN:$<TARGET_PROPERTY:training-tests,INCLUDE_DIRECTORIES>,;-I>"
    "-isystem$<JOIN:$<TARGET_PROPERTY:libtorch,INTERFACE_INCLUDE_DIRECTORIES>;${root}/.deps/include,;-isystem>")
endif()
