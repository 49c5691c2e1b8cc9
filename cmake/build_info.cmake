# The target build_info offers "build_info.h", which every build brings up to date.
set(build_info_header ${PROJECT_BINARY_DIR}/generated/build_info.h)
add_custom_target(write_build_info
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${build_info_header}
          -P ${CMAKE_CURRENT_LIST_DIR}/write_build_info.cmake
  BYPRODUCTS ${build_info_header}
  COMMENT "Reading the commit"
  VERBATIM)

add_library(build_info INTERFACE)
target_include_directories(build_info INTERFACE ${PROJECT_BINARY_DIR}/generated)
add_dependencies(build_info write_build_info)
