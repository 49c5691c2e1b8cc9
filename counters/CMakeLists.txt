peakbench_layer(counters peakbench_core)

# PAPI and CUPTI are opened at run time, so only their headers are needed here.
find_path(PAPI_INCLUDE_DIR papi.h REQUIRED)
target_include_directories(peakbench_counters SYSTEM PRIVATE ${PAPI_INCLUDE_DIR})

function(leave_out)
  file(GLOB sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(zydis 4 QUIET)
endif()
if(zydis_FOUND)
  target_link_libraries(peakbench_counters PRIVATE Zydis::Zydis)
  target_compile_definitions(peakbench_counters PUBLIC PEAKBENCH_HAS_ZYDIS)
  set(PEAKBENCH_SET_UP_VALGRIND ${PROJECT_SOURCE_DIR}/.tools/valgrind/bin/valgrind
    CACHE STRING "The Valgrind that count prefers, where it exists, to the one on PATH")
  set_source_files_properties(callgrind/valgrind.cpp PROPERTIES
    COMPILE_DEFINITIONS PEAKBENCH_SET_UP_VALGRIND="${PEAKBENCH_SET_UP_VALGRIND}")
else()
  message(STATUS "No Zydis 4: verify and count will need hardware counters on the CPU")
  leave_out(x86/*.cpp callgrind/*.cpp)
endif()

if(PEAKBENCH_HAS_CUDA)
  find_path(CUPTI_INCLUDE_DIR cupti_range_profiler.h
    HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_BIN_DIR}/../extras/CUPTI/include)
endif()
if(PEAKBENCH_HAS_CUDA AND CUPTI_INCLUDE_DIR)
  target_sources(peakbench_counters PRIVATE cupti/known_kernels.cu)
  target_include_directories(peakbench_counters SYSTEM PUBLIC ${CUPTI_INCLUDE_DIR})
  target_link_libraries(peakbench_counters PUBLIC CUDA::cudart_static)
  target_compile_definitions(peakbench_counters PUBLIC PEAKBENCH_HAS_CUPTI)
  add_subdirectory(cupti/injection)
  add_dependencies(peakbench_counters peakbench_injection)
else()
  leave_out(cupti/api.cpp cupti/chip.cpp cupti/cupti_source.cpp cupti/open_counter.cpp
    cupti/range_profiler.cpp cupti/trip_reader.cpp)
endif()
leave_out(cupti/injection/*.cpp)
