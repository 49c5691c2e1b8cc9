// Turns a benchmark into a measured row.
#pragma once

#include <functional>

#include "core/kernel.h"
#include "core/record.h"

namespace peakbench {

// The trips that take about `seconds`.
std::uint64_t trips_lasting(Kernel& kernel, double seconds);

// Both functions below put a kernel's errors into the row's status. They throw only Interrupted.

// The rate over milliseconds, from the fastest samples that agree.
Row measure_burst(const Benchmark& benchmark, Operands operands);

// The rate at the end of `seconds` of load, with its history.
Row measure_sustained(const Benchmark& benchmark, Operands operands, double seconds,
                      const std::function<Telemetry()>& read_sensors);

}  // namespace peakbench
