peakbench_tests(count_gpu peakbench_suites)

# The parts of the injection library that need no CUDA.
target_sources(count_gpu_tests PRIVATE
  ${PROJECT_SOURCE_DIR}/counters/cupti/injection/log_file.cpp
  ${PROJECT_SOURCE_DIR}/counters/cupti/injection/turn.cpp)

if(TARGET peakbench_injection)
  add_executable(known_gpu_work known_gpu_work.cu)
  set_target_properties(known_gpu_work PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests CUDA_ARCHITECTURES "75-virtual;90-real")
  target_link_libraries(known_gpu_work PRIVATE Threads::Threads)
  peakbench_install(known_gpu_work tests COMPONENT tests EXCLUDE_FROM_ALL)
  add_dependencies(count_gpu_tests known_gpu_work)
endif()
