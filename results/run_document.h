// What a run prints. It is a pure function of the record.
#pragma once

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

Document describe(const Run& run);

}  // namespace peakbench::results
