# The compiler flags of every target.
set(warnings -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# When it optimises, GCC 12 reports an impossible overlap in `"text" + std::string`.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13
   AND CMAKE_BUILD_TYPE MATCHES "Rel")
  list(APPEND warnings -Wno-restrict)
endif()

# The host references round every operation by itself, as the kernels do.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings};-ffp-contract=off>")

if(PEAKBENCH_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers}>")
  add_link_options(${sanitizers})
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
