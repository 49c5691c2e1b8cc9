// The shapes among which gemm's search chooses.
#pragma once

#include <vector>

#include "suites/blas/problem.h"

namespace peakbench::blas {

// Products of about this order: cubes, and shapes that share evenly among `units`.
std::vector<Task> gemm_shapes(Type type, Index order, int units);

// Products with one or two tiles of 128 by 256 for each SM and a long inner size, on which a GPU
// spends the least time storing results and the least power loading operands.
std::vector<Task> deep_shapes(Type type, Index order, int units);

}  // namespace peakbench::blas
