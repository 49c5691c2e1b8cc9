peakbench_tests(stress peakbench_results nlohmann_json::nlohmann_json)
add_library(stand_in_driver MODULE stand_in/driver.cpp)
add_dependencies(stress_tests peakbench stand_in_driver)
target_compile_definitions(stress_tests PRIVATE PEAKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                PEAKBENCH_PROGRAM_DIR="$<TARGET_FILE_DIR:peakbench>"
                                                STAND_IN_DRIVER="$<TARGET_FILE:stand_in_driver>"
                                                HAS_CUDA=$<BOOL:${PEAKBENCH_HAS_CUDA}>)
