# cuda/ is the host side, which needs the toolkit; kernels/ is the device side.
peakbench_layer(gpu peakbench_core peakbench_specs)
get_target_property(sources peakbench_gpu SOURCES)
if(PEAKBENCH_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "/no_cuda\\.cpp$")
  file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cu)
  list(APPEND sources ${kernels})
  target_link_libraries(peakbench_gpu PUBLIC CUDA::cudart_static)
  target_compile_options(peakbench_gpu PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-Xfatbin=-compress-all>")
else()
  list(FILTER sources EXCLUDE REGEX "/gpu/cuda/[^/]*$")
endif()
set_target_properties(peakbench_gpu PROPERTIES SOURCES "${sources}")
