// A sustained row over time.
#pragma once

#include <string>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

// An <svg> element each for rate, clock, power and temperature, where the row's trace has them.
std::vector<std::string> trace_charts(const DeviceRecord& device, const Row& row);

}  // namespace peakbench::results
