// How far a row's rate moves with nothing wrong.
#pragma once

#include "results/compare/population.h"

namespace peakbench::results {

// All are shares of the rate, and floors: the scatter in the runs themselves can widen them.
struct Scatter {
  double between_runs = 0;
  double per_cycle = 0;  // between runs too, but free of the clock's drift
  double between_devices = 0;
};

Scatter ordinary_scatter(const Kind& kind, const RowKey& row);

}  // namespace peakbench::results
