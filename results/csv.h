// A run as CSV: a line for each row, in SI base units.
#pragma once

#include <string>

#include "core/record.h"

namespace peakbench::results {

// A missing value is an empty cell. Text that a spreadsheet would run as a formula gets a leading
// apostrophe.
std::string to_csv(const Run& run);

}  // namespace peakbench::results
