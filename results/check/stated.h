// Matches a user's own claim to the ceiling that it must mean.
#pragma once

#include <vector>

#include "core/record.h"
#include "specs/claims_sheet.h"

namespace peakbench::results {

// Every ceiling that it could mean, as claims without figures: slowest first, sparse last.
std::vector<Claim> meanings(const specs::StatedClaim& stated, const DeviceRecord& device);

// Picks among them by the figure's size and the device's limits, and notes any choice that the
// label left open. A figure that is the vendor's own takes over the vendor's assumptions.
Claim resolve(const specs::StatedClaim& stated, const DeviceRecord& device);

}  // namespace peakbench::results
