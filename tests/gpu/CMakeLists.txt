peakbench_tests(gpu peakbench_gpu)
if(PEAKBENCH_HAS_CUDA)
  target_sources(gpu_tests PRIVATE
    cuda/on_gpu_test.cpp cuda/problem_test.cpp cuda/sass.cpp cuda/sass_test.cpp)
  target_compile_definitions(gpu_tests PRIVATE
    CUOBJDUMP="${CUOBJDUMP}" GPU_LIBRARY="$<TARGET_FILE:peakbench_gpu>")
endif()
