cmake_minimum_required(VERSION 4.4)
project(correct CXX)

find_package(evenlight 0.1 REQUIRED)
add_executable(correct correct.cpp)
target_compile_features(correct PRIVATE cxx_std_23)
target_link_libraries(correct PRIVATE evenlight::evenlight)
