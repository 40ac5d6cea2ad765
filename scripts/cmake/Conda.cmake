# The toolchain file for the conda-forge environment that lies in the build folder. Nothing is taken from the system.
if(NOT ARENA_CONDA)
  set(ARENA_CONDA ${CMAKE_BINARY_DIR}/conda)
endif()
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ARENA_CONDA)

set(CMAKE_C_COMPILER ${ARENA_CONDA}/bin/gcc)
set(CMAKE_CXX_COMPILER ${ARENA_CONDA}/bin/g++)
set(CMAKE_PREFIX_PATH ${ARENA_CONDA})
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(ENV{PKG_CONFIG_LIBDIR} ${ARENA_CONDA}/lib/pkgconfig:${ARENA_CONDA}/share/pkgconfig)

# The kernel headers of glibc 2.28's sysroot know neither Landlock nor seccomp's notifications.
file(GLOB kernel_headers ${ARENA_CONDA}/kernel/*/sysroot/usr/include)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${kernel_headers})
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${kernel_headers})
