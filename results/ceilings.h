// A device's ceilings: the fastest path for each kind of work.
#pragma once

#include <string>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

// Whether the row has a rate to show: it is ok, or disturbed and so a lower bound.
bool measured(const Row& row);

// The fastest measured row for each RowId::label, scope, regime and operands, in the order in which
// those first appear. They point into `device`.
std::vector<const Row*> ceilings(const DeviceRecord& device);

// The ceiling with this label under these conditions, or null.
const Row* find_ceiling(const DeviceRecord& device, const std::string& label, Regime regime,
                        Operands operands, const std::string& scope = "all");

}  // namespace peakbench::results
