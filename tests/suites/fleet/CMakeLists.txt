add_library(mock_nvml MODULE mock/nvml.cpp)
target_include_directories(mock_nvml PRIVATE ${PROJECT_SOURCE_DIR})

peakbench_tests(suites_fleet peakbench_suites peakbench_results)
add_dependencies(suites_fleet_tests mock_nvml)
target_compile_definitions(suites_fleet_tests PRIVATE MOCK_NVML="$<TARGET_FILE:mock_nvml>"
                                                      HAS_CUDA=$<BOOL:${PEAKBENCH_HAS_CUDA}>)
if(NVML_INCLUDE_DIR)
  target_include_directories(suites_fleet_tests SYSTEM PRIVATE ${NVML_INCLUDE_DIR})
endif()
