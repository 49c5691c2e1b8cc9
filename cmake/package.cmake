# The documents that go with the program, and the tarball: `cmake --build build --target package`.
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${PEAKBENCH_DOC_DIR})
install(DIRECTORY docs examples DESTINATION ${PEAKBENCH_DOC_DIR})

# These libraries are compiled in, so no shared library brings their licences along.
find_file(cli11_header CLI/CLI.hpp NO_CACHE)
find_file(json_header nlohmann/json.hpp NO_CACHE)
foreach(path ${cli11_header} ${json_header} ${XBYAK_INCLUDE_DIR}/xbyak/xbyak.h ${cuda_runtime})
  if(EXISTS ${path})
    install(CODE "${load_bundler}\n    install_licence([[${path}]])")
  endif()
endforeach()

# PAPI is opened at run time, so that a host's newer release wins. This copy serves other hosts.
find_library(papi_library papi NO_CACHE)
if(papi_library)
  file(REAL_PATH ${papi_library} papi_library)
  string(REGEX REPLACE "(\\.so\\.[0-9]+\\.[0-9]+)[.0-9]*$" "\\1" papi_library ${papi_library})
  install(CODE "${load_bundler}\n    bundle_libraries([[${papi_library}]] [[${papi_library}]])")
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME peakbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)
