peakbench_tests(cli peakbench_results nlohmann_json::nlohmann_json)
add_dependencies(cli_tests peakbench)
target_compile_definitions(cli_tests PRIVATE PEAKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             PEAKBENCH_PROGRAM_DIR="$<TARGET_FILE_DIR:peakbench>")
