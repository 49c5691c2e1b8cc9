# peakbench_layer(NAME [LIBRARY...]) builds the current folder's sources as peakbench_NAME.
# The libraries are the ones that its headers expose, our own layers included.
function(peakbench_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(peakbench_${name} STATIC ${sources})
  target_include_directories(peakbench_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(peakbench_${name} PUBLIC build_info ${ARGN})
endfunction()
