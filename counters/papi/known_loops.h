// Loops of known arithmetic that calibrate a CPU's counters.
#pragma once

#include <vector>

#include "counters/calibration.h"

namespace peakbench::counters::papi {

// ADD, MUL, divide and FMA in FP64 or FP32, at every width that this CPU has. Throws Unavailable
// on an architecture for which none are written.
std::vector<KnownLoop> known_loops(Type type);

int widest_vector_bits();

}  // namespace peakbench::counters::papi
