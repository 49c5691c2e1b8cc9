# The driver loads this into users' programs, whose own fmt and C++ library may be of any release.
# So it carries its own copies, and exports one function.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(peakbench_injection MODULE ${sources}
  ../api.cpp ../chip.cpp ../injection_settings.cpp ../launch_log.cpp ../range_profiler.cpp
  ${PROJECT_SOURCE_DIR}/core/os/library.cpp)
target_include_directories(peakbench_injection PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(peakbench_injection SYSTEM PRIVATE
  ${CUPTI_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(peakbench_injection PRIVATE
  fmt::fmt-header-only Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(peakbench_injection PRIVATE -static-libstdc++ LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(peakbench_injection PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PEAKBENCH_LIBRARY_DIR})
peakbench_install(peakbench_injection ${PEAKBENCH_LIBRARY_DIR})
