peakbench_tests(cpu_memory peakbench_cpu)

find_package(zydis 4 QUIET)
if(zydis_FOUND)
  target_link_libraries(cpu_memory_tests PRIVATE Zydis::Zydis)
  target_compile_definitions(cpu_memory_tests PRIVATE PEAKBENCH_HAS_ZYDIS)
endif()
