find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(CMAKE_CROSSCOMPILING)  # the others start the command, which a shell cannot run
  list(FILTER sources INCLUDE REGEX "^((apply|blend|classic|colour|conv|field|gan|preview|scene|video)_test|support)")
elseif(unbuilt_folders)
  list(REMOVE_ITEM sources property_test.cpp)  # it calls the parsers inside each codec
else()
  list(APPEND sources fuzz/parsers.cpp)
endif()
if(NOT EVENLIGHT_WITH_AVIF)
  list(REMOVE_ITEM sources avif_test.cpp)
endif()
if(NOT EVENLIGHT_WITH_JPEG)
  list(REMOVE_ITEM sources jpeg_decode_test.cpp)
endif()
if(unbuilt_folders)  # a test that fails for want of a codec counts as skipped
  set(skipping PROPERTIES SKIP_REGULAR_EXPRESSION "built without it")
endif()
set(source_dir EVENLIGHT_SOURCE="${PROJECT_SOURCE_DIR}")
add_library(evenlight_test_objects OBJECT ${sources})
target_link_libraries(evenlight_test_objects PUBLIC evenlight_objects GTest::gmock_main)
target_compile_definitions(evenlight_test_objects PRIVATE ${source_dir})
target_precompile_headers(evenlight_test_objects PRIVATE <gmock/gmock.h> <filesystem> <random>)
target_compile_options(evenlight_test_objects PRIVATE -O0)  # builds several times faster
set_target_properties(evenlight_test_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

# The tests on one of core/system's folders. They run the command that lies beside them.
function(add_tests name system command)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE evenlight_test_objects evenlight_objects ${system})
  get_target_property(folder ${command} RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  add_dependencies(${name} ${command})
  gtest_discover_tests(${name} ${ARGN} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 ${skipping})
endfunction()

# Another command from the same objects, as FOLDER/evenlight in the build tree.
function(add_command folder)
  add_executable(evenlight_cli_${folder})
  target_link_libraries(evenlight_cli_${folder} PRIVATE evenlight_commands evenlight_page ${ARGN})
  set_target_properties(evenlight_cli_${folder} PROPERTIES
    OUTPUT_NAME evenlight RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
endfunction()

add_tests(evenlight_tests evenlight_system evenlight_cli)

if(CMAKE_BUILD_TYPE STREQUAL Sanitise)
  add_executable(evenlight_fuzz fuzz/main.cpp fuzz/parsers.cpp sensor.cpp support.cpp)
  target_link_libraries(evenlight_fuzz PRIVATE evenlight_objects evenlight_system GTest::gmock -fsanitize=fuzzer)
  target_compile_definitions(evenlight_fuzz PRIVATE ${source_dir})
  target_compile_options(evenlight_fuzz PRIVATE -O0)
elseif(NOT CMAKE_CROSSCOMPILING)
  add_command(standard evenlight_objects evenlight_standard)
  add_tests(evenlight_tests_standard evenlight_standard evenlight_cli_standard TEST_PREFIX Standard.)

  list(JOIN codec_folders | folders)
  list(TRANSFORM codec_names REPLACE .+ EVENLIGHT_WITH_\\0=0 OUTPUT_VARIABLE none)
  add_command(no_codecs evenlight_system PkgConfig::libraries TBB::tbb)
  target_sources(evenlight_cli_no_codecs PRIVATE ../src/io/codecs.cpp ../src/io/missing.cpp
    "$<FILTER:$<TARGET_OBJECTS:evenlight_objects>,EXCLUDE,/io/(${folders}|codecs|missing)[/.]>")
  target_compile_definitions(evenlight_cli_no_codecs PRIVATE ${none})

  add_test(NAME Package.ServesAnotherProject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(Package.ServesAnotherProject PROPERTIES ENVIRONMENT_MODIFICATION
    "CXX=set:${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=set:${CMAKE_GENERATOR}")
endif()
