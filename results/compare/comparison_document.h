// A comparison for people to read.
#pragma once

#include "results/compare/comparison.h"
#include "results/document.h"

namespace peakbench::results {

// With View::rows a fleet shows every row and every finding, not only its ceilings and the gravest.
Document describe(const Comparison& comparison, View view);

}  // namespace peakbench::results
