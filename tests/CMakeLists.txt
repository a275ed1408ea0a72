find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(evenlight_tests ${sources} fuzz/parsers.cpp)
target_link_libraries(evenlight_tests PRIVATE evenlight_objects GTest::gmock_main)
set(places EVENLIGHT_SOURCE="${PROJECT_SOURCE_DIR}" EVENLIGHT_BUILD="${PROJECT_BINARY_DIR}")
target_compile_definitions(evenlight_tests PRIVATE ${places})
target_precompile_headers(evenlight_tests PRIVATE <gmock/gmock.h> <filesystem> <random>)
target_compile_options(evenlight_tests PRIVATE -O0)  # builds several times faster
add_dependencies(evenlight_tests evenlight_cli)
gtest_discover_tests(evenlight_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

if(CMAKE_BUILD_TYPE STREQUAL Sanitise)
  add_executable(evenlight_fuzz fuzz/main.cpp fuzz/parsers.cpp sensor.cpp support.cpp)
  target_link_libraries(evenlight_fuzz PRIVATE evenlight_objects GTest::gmock -fsanitize=fuzzer)
  target_compile_definitions(evenlight_fuzz PRIVATE ${places})
  target_compile_options(evenlight_fuzz PRIVATE -O0)
else()
  add_test(NAME Package.ServesAnotherProject
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()
