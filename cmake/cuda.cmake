# Finds a CUDA toolkit that can build the GPU kernels, and sets PEAKBENCH_HAS_CUDA.
set(PEAKBENCH_HAS_CUDA OFF)
set(PEAKBENCH_CUDA_VERSION "" CACHE INTERNAL "The toolkit in use, for the set-up scripts")
if(NOT PEAKBENCH_CUDA)
  return()
endif()

# nvcc refuses a GCC that is newer than itself, so the kernels may need an older one than the rest.
if(CMAKE_CUDA_HOST_COMPILER)
  set(cuda_hosts ${CMAKE_CUDA_HOST_COMPILER})
elseif(DEFINED ENV{CUDAHOSTCXX})
  set(cuda_hosts $ENV{CUDAHOSTCXX})
else()
  set(cuda_hosts ${CMAKE_CXX_COMPILER} g++-15 g++-14 g++-13 g++-12 /usr/bin/g++)
endif()

# A toolkit that is too old, or that rejects these compilers or the C library, is passed over, so
# that a later one on the search path serves, or else the CPU build goes ahead.
function(check_nvcc usable nvcc)
  set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/probe.cu)
  file(WRITE ${probe} [[
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1208
#error peakbench needs CUDA 12.8 or later
#endif
#include <span>
]])
  foreach(name IN LISTS cuda_hosts)
    unset(host)
    find_program(host ${name} NO_CACHE)
    if(NOT host)
      continue()
    endif()
    execute_process(
      COMMAND ${nvcc} -ccbin ${host} -std=c++20 -Wno-deprecated-gpu-targets -c ${probe} -o ${probe}.o
      RESULT_VARIABLE status ERROR_VARIABLE errors OUTPUT_QUIET)
    if(status EQUAL 0)
      set(CMAKE_CUDA_HOST_COMPILER ${host} CACHE FILEPATH "The compiler that nvcc uses" FORCE)
      return()
    endif()
  endforeach()
  string(REGEX MATCH "(error|fatal)[^\n]*" first_error "${errors}")
  message(WARNING "${nvcc} cannot build the GPU kernels with ${cuda_hosts}: ${first_error}")
  set(${usable} FALSE PARENT_SCOPE)
endfunction()

if(NOT CMAKE_CUDA_COMPILER)
  find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc
    HINTS ${CUDAToolkit_ROOT} PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda /opt/cuda
    PATH_SUFFIXES bin VALIDATOR check_nvcc)
elseif(NOT CMAKE_CUDA_HOST_COMPILER)
  check_nvcc(usable ${CMAKE_CUDA_COMPILER})
endif()
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No usable CUDA toolkit (12.8 or later): this build measures CPUs only")
  return()
endif()

# Hopper's wgmma exists only in the 90a target. The PTX lets the driver serve chips not listed.
set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;86-real;89-real;90a-real;100;120-real"
    CACHE STRING "GPU architectures to build")
enable_language(CUDA)
find_package(CUDAToolkit 12.8 REQUIRED)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
# The newest that nvcc 12.8 to 13.0 know. It binds the headers that the kernels include, too.
set(CMAKE_CUDA_STANDARD 20)

# conda-forge's nvcc brings a host compiler of its own, whose C and C++ libraries must stay out of
# the link. The toolkit's folder also lets the program find CUPTI while it is in the build folder.
file(REAL_PATH ${CUDA_cudart_static_LIBRARY} cuda_runtime)
cmake_path(GET cuda_runtime PARENT_PATH cuda_library_dir)
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${cuda_library_dir})
list(APPEND CMAKE_BUILD_RPATH ${cuda_library_dir})

set(PEAKBENCH_HAS_CUDA ON)
set(PEAKBENCH_CUDA_VERSION ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}
    CACHE INTERNAL "")

# For the tests only. scripts/test fetches them where the toolkit lacks them.
set(cuda_tools ${PROJECT_SOURCE_DIR}/.tools/cuda-tools)
find_program(CUOBJDUMP cuobjdump HINTS ${CUDAToolkit_BIN_DIR} ${cuda_tools}/bin)
find_path(NVML_INCLUDE_DIR nvml.h
  HINTS ${CUDAToolkit_INCLUDE_DIRS} ${cuda_tools}/targets/x86_64-linux/include
        ${cuda_tools}/targets/sbsa-linux/include)
