// A comparison for programs to read.
#pragma once

#include <string>

#include "results/compare/comparison.h"

namespace peakbench::results {

std::string to_json(const Comparison& comparison);

// A line for each change, range, device, finding and damaged file. The first column tells which.
std::string to_csv(const Comparison& comparison);

}  // namespace peakbench::results
