// Turns a benchmark into a measured row.
#pragma once

#include <functional>

#include "core/device_record.h"
#include "core/kernel.h"

namespace peakbench {

// The trips that take about `seconds`.
std::uint64_t trips_lasting(Kernel& kernel, double seconds);

// Both functions below put a kernel's errors into the row's status. They throw only Interrupted.

// The rate over milliseconds, from the fastest samples that agree.
Row measure_burst(const Benchmark& benchmark, Operands operands);

// The rate at the end of `seconds` of load, with its history. `await_start` is called once the
// kernel is checked and calibrated, and the load begins when it returns.
Row measure_sustained(const Benchmark& benchmark, Operands operands, double seconds,
                      const std::function<Telemetry()>& read_sensors,
                      const std::function<void()>& await_start = {});

}  // namespace peakbench
