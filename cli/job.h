// What changes when the program runs as a rank of a job, under srun or mpirun.
#pragma once

#include <string>

#include "core/record.h"
#include "suites/devices.h"

namespace peakbench::cli {

// The path with %h and %r expanded, and with the rank added where another rank could otherwise
// overwrite the file. Makes a folder that the pattern names after the host or rank.
// Throws BadInput.
std::string own_output_path(const std::string& pattern);

// Opens devices in order to load them. A rank first waits for its turn at each, and says so.
suites::Machine take_devices(suites::DeviceRequest request);

// Tells a rank that has only part of the CPU how to get all of it.
void explain_binding(DeviceRecord& device);

}  // namespace peakbench::cli
