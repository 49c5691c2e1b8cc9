# Finds the CUDA toolkit, and sets PEAKBENCH_HAS_CUDA.
set(PEAKBENCH_HAS_CUDA OFF)
if(PEAKBENCH_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(NOT PEAKBENCH_CUDA OR NOT CMAKE_CUDA_COMPILER)
  return()
endif()

# Hopper's wgmma exists only in the 90a target. The PTX lets the driver serve chips not listed.
set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;86-real;89-real;90a-real;100;120-real"
    CACHE STRING "GPU architectures to build")
enable_language(CUDA)
find_package(CUDAToolkit 12.8 REQUIRED)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
# CMake 3.25 knows no C++20 flag for nvcc.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
set(CMAKE_CUDA_STANDARD 20)
set(PEAKBENCH_HAS_CUDA ON)
