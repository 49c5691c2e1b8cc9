// Checks a result in O(n²) operations, by its effect on a random vector.
#pragma once

#include "suites/blas/problem.h"

namespace peakbench::blas {

struct Residual {
  double value = 0;  // relative; for a solve, HPL's scaled residual
  double limit = 0;  // what rounding can account for

  [[nodiscard]] bool passes() const { return value < limit; }
};

// Runs the method once on the problem's inputs.
Residual check_method(const Problem& problem, const Method& method);

}  // namespace peakbench::blas
