find_package(GTest REQUIRED)
include(GoogleTest)

# peakbench_tests(NAME [LIBRARY...]) builds the current folder's sources as NAME_tests.
function(peakbench_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  peakbench_install(${name}_tests tests COMPONENT tests EXCLUDE_FROM_ALL)
endfunction()

# peakbench_tests_run_program(NAME) gives the tests of NAME what tests/cli/program.h needs.
function(peakbench_tests_run_program name)
  add_dependencies(${name}_tests peakbench)
  target_compile_definitions(${name}_tests PRIVATE PEAKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PEAKBENCH_PROGRAM_DIR="$<TARGET_FILE_DIR:peakbench>")
endfunction()

# peakbench_tests_use_zydis(NAME) lets them disassemble x86 code, where Zydis is installed.
function(peakbench_tests_use_zydis name)
  find_package(zydis 4 QUIET)
  if(zydis_FOUND)
    target_link_libraries(${name}_tests PRIVATE Zydis::Zydis)
    target_compile_definitions(${name}_tests PRIVATE PEAKBENCH_HAS_ZYDIS)
  endif()
endfunction()

# peakbench_tests_use_sde(NAME) lets them play the hardware behind the real PAPI, with its
# software-defined events.
function(peakbench_tests_use_sde name)
  find_library(SDE_LIBRARY sde)
  find_path(SDE_INCLUDE_DIR sde_lib.h)
  if(SDE_LIBRARY AND SDE_INCLUDE_DIR)
    target_link_libraries(${name}_tests PRIVATE ${SDE_LIBRARY})
    target_include_directories(${name}_tests SYSTEM PRIVATE ${SDE_INCLUDE_DIR})
    target_compile_definitions(${name}_tests PRIVATE PEAKBENCH_HAS_SDE)
  endif()
endfunction()

# peakbench_shell_tests(SUITE...) makes each function test_NAME of SUITE_test.sh the test SUITE.NAME.
function(peakbench_shell_tests)
  foreach(suite IN LISTS ARGN)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.sh)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(STRINGS ${script} functions REGEX "^test_.*\\(\\)")
    foreach(function IN LISTS functions)
      string(REGEX REPLACE "^test_(.*)\\(\\).*" "\\1" name ${function})
      add_test(NAME ${suite}.${name} COMMAND bash ${script} test_${name})
      set_tests_properties(${suite}.${name} PROPERTIES
        ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};CPACK=${CMAKE_CPACK_COMMAND}")
    endforeach()
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
