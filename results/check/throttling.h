// What a device's sensors, and the cards beside it, say about a low clock.
#pragma once

#include <optional>
#include <string>

#include "core/record.h"

namespace peakbench::results {

// Whether a sustained row has any reading that could explain its clock.
bool has_sensors(const Row& row);

// Whether a sustained row is long enough for the power controller and its sensors to follow.
bool outlasts_a_swing(const Row& row);

// Whether a sustained row ended at the power limit: by its draw, or by the driver's word in its
// last second if the draw bears that out.
bool at_power_limit(const DeviceRecord& device, const Row& row);

// A cause that a healthy device does not have, such as "thermal slowdown at 91 C" or "a power limit
// lowered to 400 W from 700 W". `row` is the sustained one that shows it best, or null.
std::optional<std::string> clock_fault(const DeviceRecord& device, const Row* row);

// The share by which a sustained row is behind its median on the run's other cards of that kind.
double lag_behind_like_cards(const Run& run, const DeviceRecord& device, const Row& row);

}  // namespace peakbench::results
