cmake_minimum_required(VERSION 4.4)
project(correct_ppm C)

find_package(evenlight 0.1 REQUIRED)
add_executable(correct_ppm correct_ppm.c)
target_compile_features(correct_ppm PRIVATE c_std_23)
target_link_libraries(correct_ppm PRIVATE evenlight::evenlight)
