peakbench_tests(results peakbench_results)
target_compile_definitions(results_tests PRIVATE PEAKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
