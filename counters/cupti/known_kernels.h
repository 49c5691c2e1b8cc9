// Kernels of known arithmetic that calibrate a GPU's instruction counters.
#pragma once

#include <vector>

#include "counters/calibration.h"

namespace peakbench::counters::cupti {

// FP32 ADD, MUL and FMA. Each run is one launch on the current device.
std::vector<KnownLoop> known_kernels();

}  // namespace peakbench::counters::cupti
