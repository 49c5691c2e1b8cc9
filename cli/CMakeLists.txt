file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(peakbench ${sources})
target_link_libraries(peakbench PRIVATE peakbench_suites peakbench_results build_info CLI11::CLI11)
