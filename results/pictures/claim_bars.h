// Measured against claimed, as bars.
#pragma once

#include <string>

#include "core/record.h"

namespace peakbench::results {

// HTML with a heading, or nothing if no claim of the device has a measurement.
std::string claim_bars(const DeviceRecord& device);

}  // namespace peakbench::results
