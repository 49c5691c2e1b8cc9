// A machine in the terms of the record, and of `list`.
#pragma once

#include <vector>

#include "core/device.h"
#include "cpu/machine.h"

namespace peakbench::cpu {

DeviceRecord describe_machine(const Machine& machine);

std::vector<Placement> placements_of(const Machine& machine);

}  // namespace peakbench::cpu
