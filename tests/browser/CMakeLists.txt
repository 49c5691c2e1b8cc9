if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Browser.PagesReadWellOnEveryScreen
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/page_test.sh $<TARGET_FILE:peakbench>)
  set_tests_properties(Browser.PagesReadWellOnEveryScreen PROPERTIES SKIP_RETURN_CODE 77)
endif()
