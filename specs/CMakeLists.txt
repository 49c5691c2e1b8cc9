peakbench_layer(specs peakbench_core)
