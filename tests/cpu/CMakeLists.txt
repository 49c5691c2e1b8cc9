peakbench_tests(cpu peakbench_cpu)

find_package(zydis 4 QUIET)
if(zydis_FOUND)
  target_link_libraries(cpu_tests PRIVATE Zydis::Zydis)
  target_compile_definitions(cpu_tests PRIVATE PEAKBENCH_HAS_ZYDIS)
endif()
