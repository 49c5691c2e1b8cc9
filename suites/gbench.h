// The same kernels through Google Benchmark, which times them with its own clock.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "suites/selection.h"

namespace peakbench::suites {

struct GbenchResult {
  std::size_t matched = 0;  // the benchmarks that its own filter chose
  std::size_t failed = 0;
};

// Hands Google Benchmark its flags. Throws BadInput for one that it does not take.
void configure_gbench(const std::vector<std::string>& flags);

// Registers each row that can run as device/id/scope, and runs them. An iteration is one trip of
// the kernel's loop, so times compare between runs and machines.
GbenchResult run_gbench(const std::vector<DevicePlan>& plans);

}  // namespace peakbench::suites
