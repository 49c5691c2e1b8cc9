// A library's routine, or its recasting, as a kernel whose trips are calls.
#pragma once

#include <cstdint>
#include <memory>

#include "core/kernel.h"
#include "suites/blas/problem.h"

namespace peakbench::blas {

enum class Trial : std::uint8_t { library, recast, zeros };

// Searches for the fastest method, and runs it once for its residual. The workbench must outlive
// it.
std::unique_ptr<Kernel> make_routine_kernel(Workbench& bench, const Task& task, Trial trial);

}  // namespace peakbench::blas
