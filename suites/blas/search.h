// The short searches: for a size that suits the device, for gemm's shape, and among methods.
#pragma once

#include <vector>

#include "suites/blas/problem.h"

namespace peakbench::blas {

// The order at which a square product takes up to 50 ms and its matrices fit with room to spare.
// It is 1, 1.25, 1.5 or 1.75 times a power of two, so that like machines run like sizes.
Index find_order(Workbench& bench, Type type);

// The fastest of the shapes, and then of the ways to store its operands.
Task fastest_gemm(Workbench& bench, const std::vector<Task>& shapes);

Method fastest_library_method(const Problem& problem);

// Settles the diagonal blocks, the block size and the cut, one after the other.
Method fastest_recasting(const Problem& problem);

struct OnZeros {
  double nominal_rate = 0;
  double gain = 0;  // over the rate on dense matrices
};

// Times a method on dense and on mostly-zero matrices, and leaves the latter in the problem.
OnZeros compare_on_zeros(Problem& problem, const Method& method);

}  // namespace peakbench::blas
