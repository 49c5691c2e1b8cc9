peakbench_tests(counters peakbench_suites)
peakbench_tests_use_sde(counters)

add_subdirectory(count_cpu)
add_subdirectory(count_gpu)
