add_library(evenlight_callers MODULE EXCLUDE_FROM_ALL callers.cpp)
target_link_libraries(evenlight_callers PRIVATE evenlight)
# It is loaded beside the wheel, whose copy of the runtime has private version names.
target_link_options(evenlight_callers PRIVATE $<$<PLATFORM_ID:Linux>:-static-libstdc++>)
finds_libraries(evenlight_callers lib ${CMAKE_INSTALL_LIBDIR})
