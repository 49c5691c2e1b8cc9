peakbench_tests(count_cpu peakbench_counters)
peakbench_tests_use_sde(count_cpu)

get_target_property(definitions peakbench_counters INTERFACE_COMPILE_DEFINITIONS)
if(PEAKBENCH_HAS_ZYDIS IN_LIST definitions)
  add_subdirectory(programs)
  target_compile_definitions(count_cpu_tests
    PRIVATE PEAKBENCH_PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}/programs")
endif()
