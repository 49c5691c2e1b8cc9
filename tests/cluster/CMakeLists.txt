if(CMAKE_CROSSCOMPILING)
  return()
endif()

peakbench_tests(cluster peakbench_core)
add_dependencies(cluster_tests peakbench)
target_compile_definitions(cluster_tests PRIVATE PEAKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 PEAKBENCH_PROGRAM_DIR="$<TARGET_FILE_DIR:peakbench>")
