peakbench_tests(counters peakbench_suites)

# With PAPI's software-defined events, a test plays the hardware behind the real library.
find_library(SDE_LIBRARY sde)
find_path(SDE_INCLUDE_DIR sde_lib.h)
if(SDE_LIBRARY AND SDE_INCLUDE_DIR)
  target_link_libraries(counters_tests PRIVATE ${SDE_LIBRARY})
  target_include_directories(counters_tests SYSTEM PRIVATE ${SDE_INCLUDE_DIR})
  target_compile_definitions(counters_tests PRIVATE PEAKBENCH_HAS_SDE)
endif()
