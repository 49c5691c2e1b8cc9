// A run as one HTML page that needs no network and no scripts.
#pragma once

#include <string>

#include "core/record.h"

namespace peakbench::results {

std::string to_html(const Run& run);

}  // namespace peakbench::results
