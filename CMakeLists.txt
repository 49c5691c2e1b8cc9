cmake_minimum_required(VERSION 3.25)
project(peakbench VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(PEAKBENCH_CUDA "Build the GPU kernels when a CUDA toolkit is found" ON)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/dependencies.cmake)
include(cmake/cuda.cmake)
include(cmake/build_info.cmake)
include(cmake/layer.cmake)

foreach(layer core specs cpu gpu counters suites results cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
