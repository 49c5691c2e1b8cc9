# Installs programs with the libraries that they load, so that the prefix can move to another host.
set(PEAKBENCH_LIBRARY_DIR lib/peakbench)
set(PEAKBENCH_DOC_DIR share/doc/peakbench)
set(load_bundler "
    set(library_dir ${PEAKBENCH_LIBRARY_DIR})
    set(strip [[${CMAKE_STRIP}]])
    set(licence_dir ${PEAKBENCH_DOC_DIR}/licences)
    include([[${CMAKE_CURRENT_LIST_DIR}/bundle.cmake]])")

# Our own libraries lie in the build folder as they do in the prefix.
list(APPEND CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR}/${PEAKBENCH_LIBRARY_DIR})

# Unlike DT_RUNPATH, DT_RPATH also serves the libraries that the bundled ones need.
add_link_options(LINKER:--disable-new-dtags)

# peakbench_install(TARGET FOLDER [COMPONENT NAME EXCLUDE_FROM_ALL]) installs a program or a shared
# library into FOLDER of the prefix.
function(peakbench_install target folder)
  # The file is built with a path that bundle() only has to shorten. CMake's own way to keep room
  # is to pad the path with empty entries, which load libraries from the working directory.
  set_target_properties(${target} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_RPATH "$ORIGIN/../${PEAKBENCH_LIBRARY_DIR};${CMAKE_BUILD_RPATH}")
  install(TARGETS ${target} DESTINATION ${folder} ${ARGN})
  install(CODE "
    ${load_bundler}
    bundle([[$<TARGET_FILE:${target}>]] ${folder})" ${ARGN})
endfunction()
