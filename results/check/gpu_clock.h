// The verdict on a GPU whose SMs all issue at their full rate, but at too low a clock.
#pragma once

#include "results/check/trial.h"

namespace peakbench::results {

// The question is whether the default power limit is all that holds the clock down. `load` is the
// sustained row that shows the clock, or null.
Ruling slow_gpu_clock(const Trial& trial, const Row& held, const Row* load);

}  // namespace peakbench::results
