peakbench_tests(cpu_machines peakbench_cpu peakbench_results)
peakbench_tests_run_program(cpu_machines)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_sources(cpu_machines_tests PRIVATE aarch64/objdump_test.cpp)
endif()

# A cross build has only this test program, so it takes in the tests that run the loops. It leaves
# out those about the host and about x86 machines.
if(CMAKE_CROSSCOMPILING)
  get_target_property(sources cpu_machines_tests SOURCES)
  list(FILTER sources EXCLUDE REGEX "/(host|table|thread_plan)_test\\.cpp$")
  set_target_properties(cpu_machines_tests PROPERTIES
    SOURCES "${sources};../arithmetic_kernel_test.cpp;../memory/stream_loop_test.cpp")
endif()
