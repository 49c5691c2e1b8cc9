// A device's ridge points and its users' points, as tables.
#pragma once

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

// Adds nothing for a device with neither a roofline nor points.
void add_roofline_tables(Document& document, const DeviceRecord& device);

// The kernels alone.
void add_points_table(Document& document, const DeviceRecord& device);

}  // namespace peakbench::results
