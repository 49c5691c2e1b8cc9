# Writes the header OUTPUT for the release VERSION, and leaves it untouched if nothing changed.
# Naming the git folder keeps a source archive from taking the commit of a repository around it.
execute_process(
  COMMAND git --git-dir=.git describe --always --dirty --abbrev=12 --exclude=*
  WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/..
  OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
configure_file(${CMAKE_CURRENT_LIST_DIR}/build_info.h.in ${OUTPUT} @ONLY)
