// The CPU's arithmetic rows: every instruction and mix, at every width, on every scope.
#pragma once

#include <vector>

#include "core/kernel.h"
#include "cpu/machine.h"

namespace peakbench::cpu {

// The benchmarks refer to `machine`.
std::vector<Benchmark> peak_benchmarks(const Machine& machine);

}  // namespace peakbench::cpu
