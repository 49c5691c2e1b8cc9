# Each function test_NAME of a file SUITE_test.sh is the test SUITE.NAME.
# Sanitizers have nothing to watch in these.
if(PEAKBENCH_SANITIZE)
  return()
endif()

set(scripts scripts_test.sh device_kit_test.sh)
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND scripts package_test.sh)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
  file(STRINGS ${script} functions REGEX "^test_.*\\(\\)")
  string(REPLACE _test.sh "" suite ${script})
  foreach(function IN LISTS functions)
    string(REGEX REPLACE "^test_(.*)\\(\\).*" "\\1" name ${function})
    add_test(NAME ${suite}.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} test_${name})
    set_tests_properties(${suite}.${name} PROPERTIES
      ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};CPACK=${CMAKE_CPACK_COMMAND}")
  endforeach()
endforeach()
