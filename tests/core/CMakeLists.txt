peakbench_tests(core peakbench_core)
