// From the blocks' own accounts of a launch to a sample. These are pure functions.
#pragma once

#include <cstdint>
#include <span>

#include "core/kernel.h"
#include "gpu/kernels/launch.h"

namespace peakbench::gpu {

// Throws WrongResult unless every block ran `trips` trips, and Unavailable if the kernel's
// instructions are not in this build.
void require_trips(std::span<const BlockReport> reports, std::uint32_t trips);

// Throws WrongResult, naming an SM, unless all blocks have the same results.
void require_agreement(std::span<const BlockReport> reports);

// `host_seconds` is the host's time around the launch, which checks the GPU's timer.
Sample combine_reports(std::span<const BlockReport> reports, double operations_per_trip,
                       double host_seconds);

}  // namespace peakbench::gpu
