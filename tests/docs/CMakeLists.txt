peakbench_shell_tests(layers references)

# The commands measure for most of a minute, so one build runs them.
if(NOT CMAKE_CROSSCOMPILING AND NOT PEAKBENCH_SANITIZE)
  set(test bash ${CMAKE_CURRENT_SOURCE_DIR}/commands_test.sh $<TARGET_FILE:peakbench>)
  add_test(NAME Docs.TheirCommandsRun COMMAND ${test})
  add_test(NAME Docs.AWrongCommandIsFound COMMAND ${test} ${CMAKE_CURRENT_SOURCE_DIR}/wrong.md)
  set_tests_properties(Docs.AWrongCommandIsFound PROPERTIES
    PASS_REGULAR_EXPRESSION "\n9 commands: 2 ran, 0 stopped early, 0 need hardware, 1 checked as usage, 6 wrong")
endif()
