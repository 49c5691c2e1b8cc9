# Cross-builds for AArch64 with conda-forge's compiler and Debian's or Ubuntu's libraries. The
# environment variable QEMU_LD_PREFIX names the folder of those, for the build and for qemu alike.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-conda-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)

if(NOT CMAKE_SYSROOT)
  set(CMAKE_SYSROOT $ENV{QEMU_LD_PREFIX} CACHE PATH "The AArch64 libraries")
endif()

# This compiler does not know Debian's folders, and needs its own C++ library at run time.
set(multiarch aarch64-linux-gnu)
set(CMAKE_LIBRARY_ARCHITECTURE ${multiarch})
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6
  OUTPUT_VARIABLE cxx_library)
cmake_path(GET cxx_library PARENT_PATH cxx_library_dir)
set(libraries ${CMAKE_SYSROOT}/usr/lib/${multiarch})
set(CMAKE_CXX_FLAGS_INIT "-B${libraries} -idirafter =/usr/include/${multiarch}")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-Wl,-rpath-link,${libraries}:${CMAKE_SYSROOT}/lib/${multiarch} -Wl,-rpath,${cxx_library_dir}")

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/pkgconfig)
