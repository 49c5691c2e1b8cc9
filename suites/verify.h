// Holds each kernel's declared operations against counters.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/record.h"
#include "suites/measure.h"
#include "suites/selection.h"

namespace peakbench::suites {

// What counts a CPU's rows. `automatic` tries PAPI for each, then instruction counting.
enum class CpuSource : std::uint8_t { automatic, papi, instructions };
constexpr auto names(CpuSource /*tag*/) { return std::array{"auto", "papi", "instructions"}; }

// After Ctrl-C both functions keep what is finished, mark the run as partial and return.

// Appends each device and its rows to `run`, counted and not timed.
void verify(const std::vector<DevicePlan>& plans, CpuSource source, const Progress& progress,
            Run& run);

// Adds a count to each row of `run` that `work` measured.
void verify_measured(const std::vector<DeviceJobs>& work, const Progress& progress, Run& run);

}  // namespace peakbench::suites
