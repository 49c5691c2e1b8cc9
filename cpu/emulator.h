// Tells an emulator from hardware, and keeps its timings from passing for a chip's.
#pragma once

#include "core/kernel.h"
#include "cpu/processor.h"

namespace peakbench::cpu {

// Whether floating point is far slower than integer work, as on no real core. Few emulators
// announce themselves, and qemu-aarch64 never does.
bool computes_in_software(const Processor& processor);

// The results are still checked, but the row has no clock and is never `ok`.
void distrust_timings(Benchmark& benchmark);

}  // namespace peakbench::cpu
