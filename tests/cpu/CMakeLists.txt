peakbench_tests(cpu peakbench_cpu)
peakbench_tests_use_zydis(cpu)

add_subdirectory(machines)
add_subdirectory(memory)
