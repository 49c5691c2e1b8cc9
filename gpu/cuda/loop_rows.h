// The arithmetic rows of a kind of GPU, which need no GPU to list.
#pragma once

#include <string_view>
#include <vector>

#include "core/kernel.h"
#include "gpu/cuda/arithmetic_kernel.h"
#include "gpu/kernels/launch.h"

namespace peakbench::gpu {

struct LoopRow {
  Benchmark benchmark;  // all but its units and `make`
  Entry entry;
  ProblemMaker make_problem;
};

// One row for each id. `capability` is 90 for 9.0.
std::vector<LoopRow> loop_rows(int capability, std::string_view name);

}  // namespace peakbench::gpu
