cmake_minimum_required(VERSION 4.4)
project(correct CXX)

find_package(evenlight 0.1 REQUIRED)
add_executable(correct correct.cpp)
target_link_libraries(correct PRIVATE evenlight::evenlight)
