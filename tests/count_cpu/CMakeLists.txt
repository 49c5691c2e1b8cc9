peakbench_tests(count_cpu peakbench_counters)

# With PAPI's software-defined events, a test plays the hardware behind the real library.
find_library(SDE_LIBRARY sde)
find_path(SDE_INCLUDE_DIR sde_lib.h)
if(SDE_LIBRARY AND SDE_INCLUDE_DIR)
  target_link_libraries(count_cpu_tests PRIVATE ${SDE_LIBRARY})
  target_include_directories(count_cpu_tests SYSTEM PRIVATE ${SDE_INCLUDE_DIR})
  target_compile_definitions(count_cpu_tests PRIVATE PEAKBENCH_HAS_SDE)
endif()

get_target_property(definitions peakbench_counters INTERFACE_COMPILE_DEFINITIONS)
if(PEAKBENCH_HAS_ZYDIS IN_LIST definitions)
  add_subdirectory(programs)
  target_compile_definitions(count_cpu_tests
    PRIVATE PEAKBENCH_PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}/programs")
endif()
