# The wheel: the installed library and command, and the bindings, in the package's folder.
cmake_minimum_required(VERSION 3.25)
project(evenlight_python LANGUAGES CXX)

set(EVENLIGHT_BUILD "" CACHE PATH "A finished build of the library, to use in place of a new one")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(staged ${PROJECT_BINARY_DIR}/staged)

function(run)
  # pip's own PYTHONPATH would hide the packages of the install scripts.
  execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONPATH ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(NOT EVENLIGHT_BUILD)
  set(EVENLIGHT_BUILD ${PROJECT_BINARY_DIR}/library)
  # pip is no place to ask for a password, so only root gets Debian's packages here.
  execute_process(COMMAND id -u OUTPUT_VARIABLE user OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(user EQUAL 0 AND EXISTS /etc/debian_version)
    run(${root}/scripts/install)
  else()
    run(${root}/scripts/install-libraw)
  endif()
  run(${CMAKE_COMMAND} -S ${root} -B ${EVENLIGHT_BUILD} -G ${CMAKE_GENERATOR}
    -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_INSTALL_LIBDIR=lib)
  set(cores $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  if(NOT cores)
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  run(${CMAKE_COMMAND} --build ${EVENLIGHT_BUILD} --parallel ${cores})
endif()
file(REMOVE_RECURSE ${staged})
run(${CMAKE_COMMAND} --install ${EVENLIGHT_BUILD} --prefix ${staged})

find_package(evenlight REQUIRED PATHS ${staged} NO_DEFAULT_PATH)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(TBB REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS bindings.cpp)
target_link_libraries(_core PRIVATE evenlight::evenlight TBB::tbb)
target_compile_options(_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
set_target_properties(_core PROPERTIES INSTALL_RPATH $ORIGIN/lib EXPORT_COMPILE_COMMANDS ON)

install(TARGETS _core DESTINATION evenlight)
install(DIRECTORY evenlight DESTINATION . PATTERN __pycache__ EXCLUDE)
install(FILES _evenlight_command.py DESTINATION .)
# A wheel cannot hold links, so the library goes in once, under the name by which it is loaded.
install(DIRECTORY ${staged}/bin ${staged}/lib ${staged}/share DESTINATION evenlight USE_SOURCE_PERMISSIONS
  REGEX "/(cmake|pkgconfig|libevenlight\\.so[.0-9]*)$" EXCLUDE)
install(FILES $<TARGET_FILE:evenlight::evenlight> DESTINATION evenlight/lib
  RENAME $<TARGET_SONAME_FILE_NAME:evenlight::evenlight>)
