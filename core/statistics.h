// Order statistics.
#pragma once

#include <vector>

namespace peakbench {

// The value that `share` of the values lie below, interpolated. There must be at least one.
double quantile(std::vector<double> values, double share);

double median(std::vector<double> values);

// The interquartile range, as a share of the median.
double relative_spread(const std::vector<double>& values);

}  // namespace peakbench
