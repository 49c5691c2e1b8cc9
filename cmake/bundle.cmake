# Runs at install time: copies libraries into library_dir and their licences into licence_dir.
cmake_policy(VERSION 4.4)

# Installs the licence of the Debian or conda package that holds `path`.
function(install_licence path)
  file(REAL_PATH ${path} path)
  set(destination ${CMAKE_INSTALL_PREFIX}/${licence_dir})

  set(prefix ${path})
  while(NOT EXISTS ${prefix}/conda-meta AND NOT prefix STREQUAL "/")
    cmake_path(GET prefix PARENT_PATH prefix)
  endwhile()

  if(EXISTS ${prefix}/conda-meta)
    file(RELATIVE_PATH entry ${prefix} ${path})
    execute_process(COMMAND grep -rlF --include=*.json "\"${entry}\"" ${prefix}/conda-meta
      OUTPUT_VARIABLE record OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(EXISTS "${record}")
      file(READ ${record} record)
      string(JSON package GET "${record}" name)
      string(JSON unpacked GET "${record}" extracted_package_dir)
      file(GLOB licences ${unpacked}/info/licenses/* ${unpacked}/share/licenses/*)
    endif()
  else()
    # dpkg knows some files of /usr/lib by their older names in /lib.
    string(REGEX REPLACE "^/usr" "*" pattern ${path})
    execute_process(COMMAND dpkg-query --search ${pattern} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX REPLACE ":.*" "" package "${owner}")
    file(GLOB licences /usr/share/doc/${package}/copyright)
  endif()

  if(licences)
    file(INSTALL ${licences} DESTINATION ${destination}/${package} MESSAGE_LAZY)
  else()
    message(STATUS "No licence found for ${path}: add it before passing this package on")
  endif()
  return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()

# Bundles the libraries that the file `loader` needs, and any named after it.
function(bundle_libraries loader)
  # glibc and the driver belong to the host. So does a distribution's C++ runtime: every host with
  # a new enough glibc has one, and an older copy would break the host's BLAS and profilers.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${loader} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|util|resolv)\\.so"
                        "^lib(cuda|nvidia-.*)\\.so"
    POST_EXCLUDE_REGEXES "^(/usr)?/lib.*/lib(stdc\\+\\+|gcc_s)\\.so")
  foreach(library IN LISTS libraries ARGN)
    cmake_path(GET library FILENAME soname)
    file(REAL_PATH ${library} library)
    file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/${library_dir} RENAME ${soname}
      TYPE FILE MESSAGE_LAZY)
    # conda-forge's C++ runtime is mostly debug information.
    if(CMAKE_INSTALL_DO_STRIP)
      execute_process(COMMAND ${strip} --strip-unneeded
        "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${library_dir}/${soname}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    install_licence(${library})
  endforeach()
  return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()

# Bundles what the file `built` needs, and points its installed copy in `folder` at the bundle.
function(bundle built folder)
  bundle_libraries(${built})

  # Only the bundle stays on the path: the toolkit's and conda-forge's folders go.
  cmake_path(GET built FILENAME name)
  file(RELATIVE_PATH route /${folder} /${library_dir})
  file(RPATH_SET FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${folder}/${name}"
    NEW_RPATH "$ORIGIN/${route}")
  return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()
