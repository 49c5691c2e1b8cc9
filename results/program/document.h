// What `peakbench count` shows of a program.
#pragma once

#include <string>

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

// Its work by type and path, its leading functions, and its rate under the device's ceilings.
void add_program(Document& page, const ProgramCount& program, const DeviceRecord& device);

// The same as CSV: a line for the whole, for each type and path, and for each function.
std::string to_csv(const Run& run, const ProgramCount& program, const DeviceRecord& device);

}  // namespace peakbench::results
