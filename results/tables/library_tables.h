// What the blas suite's rows attain, as shares of gemm and of the ceiling.
#pragma once

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

// The view of every row also gives each one's method and residual.
void add_library_rates(Document& page, const DeviceRecord& device, View view);

}  // namespace peakbench::results
