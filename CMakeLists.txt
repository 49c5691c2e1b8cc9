cmake_minimum_required(VERSION 4.4)
project(peakbench VERSION 0.1.0 LANGUAGES CXX)

# Cross-compilers lag a release behind, and serve the tests only.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "peakbench needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX, or let scripts/run fetch one from conda-forge.")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(PEAKBENCH_CUDA "Build the GPU kernels when a CUDA toolkit is found" ON)
option(PEAKBENCH_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/dependencies.cmake)
include(cmake/cuda.cmake)
include(cmake/flags.cmake)
include(cmake/build_info.cmake)
include(cmake/layer.cmake)
include(cmake/install.cmake)

foreach(layer core specs cpu gpu counters suites results cli)
  add_subdirectory(${layer})
endforeach()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

peakbench_install(peakbench bin)
include(cmake/package.cmake)
