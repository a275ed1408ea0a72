# The wheel: the installed library and command, and the bindings, in the package's folder.
cmake_minimum_required(VERSION 4.4)
option(EVENLIGHT_PINNED "Use the pinned compiler and libraries, and not the system's" ON)
set(EVENLIGHT_BUILD "" CACHE PATH "A finished build of the library, to use in place of a new one")
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(staged ${CMAKE_CURRENT_BINARY_DIR}/staged)

function(run)
  # pip's own PYTHONPATH would hide the packages of the install script.
  execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONPATH ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(EVENLIGHT_PINNED)
  run(PYTHON=${Python_EXECUTABLE} ${root}/scripts/install build python311 python312)
  set(CMAKE_TOOLCHAIN_FILE ${root}/toolchain/gcc.cmake)
  set(preset --preset release)
endif()
project(evenlight_python LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT EVENLIGHT_BUILD)
  set(EVENLIGHT_BUILD ${PROJECT_BINARY_DIR}/library)
  run(${CMAKE_COMMAND} -S ${root} ${preset} -B ${EVENLIGHT_BUILD} -G ${CMAKE_GENERATOR}
    -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_INSTALL_LIBDIR:PATH=lib)
  set(cores $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  if(NOT cores)
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  run(${CMAKE_COMMAND} --build ${EVENLIGHT_BUILD} --parallel ${cores})
endif()
file(REMOVE_RECURSE ${staged})
run(${CMAKE_COMMAND} --install ${EVENLIGHT_BUILD} --prefix ${staged})

find_package(evenlight REQUIRED PATHS ${staged} NO_DEFAULT_PATH)
find_package(TBB REQUIRED)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --include_dir
  OUTPUT_VARIABLE nanobind OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET nanobind PARENT_PATH nanobind)

# nanobind's own CMake functions know only the Python that is running.
function(add_bindings name headers suffix)
  add_library(${name} MODULE bindings.cpp shoot.cpp ${nanobind}/src/nb_combined.cpp)
  target_include_directories(${name} SYSTEM PRIVATE ${headers} ${nanobind}/include ${nanobind}/ext/robin_map/include)
  target_link_libraries(${name} PRIVATE evenlight::evenlight TBB::tbb)
  target_compile_definitions(${name} PRIVATE NB_COMPACT_ASSERTIONS ${ARGN})
  target_compile_options(${name} PRIVATE -Os -fno-strict-aliasing -Wall -Wextra -Wno-missing-field-initializers)
  target_link_options(${name} PRIVATE -s)
  set_target_properties(${name} PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .${suffix}.so
    CXX_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS ON
    INSTALL_RPATH "$ORIGIN/lib;$ORIGIN/lib/evenlight" BUILD_WITH_INSTALL_RPATH ON)
  if(EVENLIGHT_PINNED)
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
      COMMAND ${EVENLIGHT_BUNDLER} ${staged}/lib/evenlight $<TARGET_FILE:${name}>)
  endif()
  install(TARGETS ${name} DESTINATION evenlight)
endfunction()

if(EVENLIGHT_PINNED)
  # One wheel serves every Python. nanobind has the stable ABI from 3.12 on, and 3.11 prefers the module of its own.
  add_bindings(for_311 ${root}/.deps/python311/include/python3.11 cpython-311-x86_64-linux-gnu)
  add_bindings(from_312 ${root}/.deps/python312/include/python3.12 abi3 Py_LIMITED_API=0x030C0000)
else()
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  add_bindings(for_this "${Python_INCLUDE_DIRS}" ${Python_SOABI})
endif()

install(DIRECTORY evenlight DESTINATION . PATTERN __pycache__ EXCLUDE)
install(FILES _evenlight_command.py DESTINATION .)
# A wheel cannot hold links, so the library goes in once, under the name by which it is loaded.
install(DIRECTORY ${staged}/bin ${staged}/lib ${staged}/share DESTINATION evenlight USE_SOURCE_PERMISSIONS
  REGEX "/(cmake|pkgconfig|libevenlight\\.so[.0-9]*)$" EXCLUDE)
install(FILES $<TARGET_FILE:evenlight::evenlight> DESTINATION evenlight/lib
  RENAME $<TARGET_SONAME_FILE_NAME:evenlight::evenlight>)
file(GLOB licence ${nanobind}/../nanobind-*.dist-info/licenses/LICENSE)
install(FILES ${licence} DESTINATION evenlight/share/doc/evenlight/licences/nanobind)
if(EVENLIGHT_PINNED)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    \"${deps}/venv/bin/python\" -I \"${root}/toolchain/isolate.py\" \"\${CMAKE_INSTALL_PREFIX}/evenlight\")")
endif()
