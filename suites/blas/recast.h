// symm, syrk, syr2k, trmm and trsm as blocked algorithms that do nearly all their work in gemm.
#pragma once

#include "core/blas/backend.h"
#include "specs/blas_counts.h"
#include "suites/blas/variant.h"

namespace peakbench::blas {

// As the BLAS names them. A routine ignores the one that it lacks.
struct Arguments {
  Matrix a, b, c;
};

Index result_columns(const Arguments& arguments);

void call_library(Backend& backend, specs::Routine routine, const Arguments& arguments);

// What any variant needs, with `columns` right-hand sides if the routine works in place.
Index scratch_elements(Index order, Index columns);

void recast(Backend& backend, specs::Routine routine, const Arguments& arguments,
            const Variant& variant, const Matrix& scratch);

}  // namespace peakbench::blas
