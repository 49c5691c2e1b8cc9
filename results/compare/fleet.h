// One row across like devices: its range, and the devices that stand apart in it.
#pragma once

#include <optional>
#include <vector>

#include "results/compare/comparison.h"
#include "results/compare/population.h"

namespace peakbench::results {

// No scatter excuses a device that is this far behind.
inline constexpr double widest_tolerance = 0.4;

Range range_of(const Series& series);

// Gives each member that stands apart a finding, and returns the tolerance applied. The series must
// have an undisturbed reading.
double find_outliers(const Kind& kind, const Series& series, std::optional<double> tolerance,
                     std::vector<MemberResult>& members);

}  // namespace peakbench::results
