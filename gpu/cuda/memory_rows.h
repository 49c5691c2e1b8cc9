// The GPU's memory and sweep rows.
#pragma once

#include <vector>

#include "core/kernel.h"
#include "gpu/cuda/card.h"

namespace peakbench::gpu {

// The benchmarks refer to `card`.
std::vector<Benchmark> memory_benchmarks(Card& card);

}  // namespace peakbench::gpu
