# The C API is part of the one library, so that its users link nothing else.
target_sources(evenlight_objects PRIVATE evenlight_c.cpp)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(evenlight.pc.in evenlight.pc @ONLY)
