peakbench_tests(stress peakbench_results nlohmann_json::nlohmann_json)
peakbench_tests_run_program(stress)

add_library(stand_in_driver MODULE stand_in/driver.cpp)
add_dependencies(stress_tests stand_in_driver)
target_compile_definitions(stress_tests PRIVATE STAND_IN_DRIVER="$<TARGET_FILE:stand_in_driver>"
                                                HAS_CUDA=$<BOOL:${PEAKBENCH_HAS_CUDA}>)
