# The target `libraw`: the one that scripts/install-libraw left, which is then installed with the
# library, or else the system's.
set(EVENLIGHT_LIBRAW ${PROJECT_SOURCE_DIR}/.deps/libraw CACHE PATH "Where scripts/install-libraw put LibRaw")
add_library(libraw INTERFACE IMPORTED GLOBAL)
if(EXISTS ${EVENLIGHT_LIBRAW})
  target_include_directories(libraw INTERFACE ${EVENLIGHT_LIBRAW}/include)
  target_link_libraries(libraw INTERFACE ${EVENLIGHT_LIBRAW}/lib/libraw_r.so.25)
  install(DIRECTORY ${EVENLIGHT_LIBRAW}/lib/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/evenlight)
else()
  pkg_check_modules(system_libraw REQUIRED IMPORTED_TARGET GLOBAL libraw_r>=0.22)
  target_link_libraries(libraw INTERFACE PkgConfig::system_libraw)
endif()
