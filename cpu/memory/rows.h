// The CPU's rows of the memory and sweep suites.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/kernel.h"
#include "cpu/machine.h"

namespace peakbench::cpu {

// The rows refer to `machine`. Together they hold at most `budget_bytes`, or else most of the
// free memory.
std::vector<Benchmark> memory_benchmarks(const Machine& machine,
                                         std::optional<std::size_t> budget_bytes = std::nullopt);

}  // namespace peakbench::cpu
