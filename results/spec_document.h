// What `peakbench spec` prints.
#pragma once

#include "results/document.h"
#include "specs/claims.h"

namespace peakbench::results {

// Each claim, taken apart into units, work per cycle and clock.
Document describe(const specs::Product& product);

Document describe_products();

}  // namespace peakbench::results
