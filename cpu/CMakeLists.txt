peakbench_layer(cpu peakbench_core peakbench_specs)
target_link_libraries(peakbench_cpu PRIVATE PkgConfig::hwloc)
target_include_directories(peakbench_cpu SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
