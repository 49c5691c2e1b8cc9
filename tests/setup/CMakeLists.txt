# Sanitizers have nothing to watch in these.
if(PEAKBENCH_SANITIZE)
  return()
endif()

peakbench_shell_tests(scripts device_kit)
if(NOT CMAKE_CROSSCOMPILING)
  peakbench_shell_tests(package)
endif()
