peakbench_tests(suites peakbench_suites)

add_subdirectory(fleet)
