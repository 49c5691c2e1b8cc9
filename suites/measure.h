// Runs the selected rows of each device, in order.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/kernel.h"
#include "core/record.h"
#include "suites/selection.h"

namespace peakbench::suites {

// One row to measure.
struct Job {
  Benchmark benchmark;
  Operands operands = Operands::random;
  std::optional<double> sustain_seconds;  // absent for a burst
};

struct DeviceJobs {
  Device* device = nullptr;
  std::vector<Job> jobs;
};

// Called before each row with a description of it, the rows done and the rows in all.
using Progress = std::function<void(const std::string& what, std::size_t done, std::size_t total)>;

struct Conditions {
  Operands operands = Operands::random;
  std::optional<double> sustain_seconds;
};

// Every row as a burst. Then, with a duration, the ceilings or the filtered rows held for that
// long; without one, and without a filter, a short load of the most power-hungry ceiling.
DeviceJobs schedule(const DevicePlan& plan, const Selection& selection,
                    const Conditions& conditions);

// A disturbed row names any other process on the device. `await_start` is measure_sustained's.
Row measure_job(Device& device, const Job& job, const std::function<void()>& await_start = {});

// Appends each device and its rows to `run`. After Ctrl-C it keeps the finished rows, marks the
// run as partial and returns.
void measure(const std::vector<DeviceJobs>& work, const Progress& progress, Run& run);

}  // namespace peakbench::suites
