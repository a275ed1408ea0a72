find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(evenlight_cli ${sources})
target_link_libraries(evenlight_cli PRIVATE evenlight CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)
set_target_properties(evenlight_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)  # CLI11 is compiled once
# Nothing here touches pixels, and the parsers' templates are slow to optimise.
target_compile_options(evenlight_cli PRIVATE $<$<CONFIG:Release>:-O1>)
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(evenlight_cli PROPERTIES OUTPUT_NAME evenlight INSTALL_RPATH "$ORIGIN/${to_libraries}")
