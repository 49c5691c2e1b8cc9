// A run as CSV: a line for each row, in SI base units.
#pragma once

#include <string>

#include "core/record.h"

namespace peakbench::results {

std::string to_csv(const Run& run);

}  // namespace peakbench::results
