# The pinned compiler and libraries. What is built with them carries its own copies: see bundle.py.
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
set(CMAKE_CXX_COMPILER ${prefix}/bin/x86_64-conda-linux-gnu-g++)
set(EVENLIGHT_BUNDLED ${prefix})
set(EVENLIGHT_BUNDLER ${deps}/venv/bin/python -I ${CMAKE_CURRENT_LIST_DIR}/bundle.py ${prefix})
# GCC's helpers for arithmetic are linked in, since std::format needs some that an older system's libgcc_s lacks.
set(CMAKE_CXX_STANDARD_LIBRARIES -lgcc)
