# The programs that the tests count. They are built as a user's are: with no sanitizer, which
# Valgrind cannot run.
enable_language(C)
set_directory_properties(PROPERTIES LINK_OPTIONS "")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# counted_program(NAME SOURCE [FLAG...]) gives the flags to the compiler and to the linker.
function(counted_program name source)
  add_executable(${name} ${source})
  target_compile_options(${name} PRIVATE -O3 -Wall -Wextra ${ARGN})
  target_link_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  add_dependencies(count_cpu_tests ${name})
endfunction()

set(scalar -fno-tree-vectorize)
set(sse -msse2)
set(avx -mavx2 -mfma -ffp-contract=fast)
foreach(real double float)
  foreach(path scalar sse avx)
    counted_program(matrix_${real}_${path} matrix.c -DREAL=${real} ${${path}})
    counted_program(matrix_${real}_${path}_openmp matrix.c -DREAL=${real} ${${path}} -fopenmp)
  endforeach()
endforeach()
counted_program(matrix_avx512 matrix.c -DREAL=double -mavx512f -mprefer-vector-width=512)
counted_program(matrix_x87 matrix.c -DREAL=double -mfpmath=387 ${scalar})
counted_program(matrix_no_pie matrix.c -DREAL=double -fno-pie -no-pie)
counted_program(matrix_static matrix.c -DREAL=double -static)

counted_program(huge huge.c -fno-pie -no-pie)
counted_program(trsm trsm.c)
counted_program(steps steps.c)
counted_program(steps_stripped steps.c -static -s -DSTATIC)

add_library(plugin MODULE plugin.c)
add_dependencies(count_cpu_tests plugin)
