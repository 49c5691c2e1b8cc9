peakbench_tests(blas peakbench_suites peakbench_results)
add_dependencies(blas_tests peakbench)
target_compile_definitions(blas_tests PRIVATE PEAKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              PEAKBENCH_PROGRAM_DIR="$<TARGET_FILE_DIR:peakbench>")
