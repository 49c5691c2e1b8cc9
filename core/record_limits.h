// What a saved run must keep to, so that every output of it is quick and meaningful.
#pragma once

#include <cstddef>

#include "core/record.h"

namespace peakbench {

inline constexpr std::size_t max_devices = 128;
// Of one device. Showing a claim or a point takes a pass over the rows or the other points.
inline constexpr std::size_t max_rows = 4000;
inline constexpr std::size_t max_claims = 1000;
inline constexpr std::size_t max_points = 1000;
// Of what a table may show, where the longest cell sets the width of every line.
inline constexpr std::size_t max_text_bytes = 8192;
// The size of a row's or a claim's figures, other than 0.
inline constexpr double least_figure = 1e-30;
inline constexpr double most_figure = 1e30;

// Throws BadInput for a run past these limits, or with a figure that no measurement gives.
void refuse_implausible(const Run& run);

}  // namespace peakbench
