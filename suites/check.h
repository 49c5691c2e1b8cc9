// The rows that `check` runs.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/device.h"
#include "suites/measure.h"

namespace peakbench::suites {

// A burst of each path that could be the ceiling of one of these labels, on one core and on all.
DeviceJobs bursts_of(Device& device, const std::set<std::string>& labels);

// The rows with these ids, scopes, regimes and operands, in order.
DeviceJobs jobs_for(Device& device, const std::vector<Row>& keys);

}  // namespace peakbench::suites
