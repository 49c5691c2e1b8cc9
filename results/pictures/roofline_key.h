// The key under a roofline.
#pragma once

#include "results/pictures/svg.h"
#include "results/roofline.h"

namespace peakbench::results {

// Explains the lines and marks that the picture has, in lines that start at the top of `room`.
// Returns the height of the last line's middle.
double draw_key(Svg& svg, const Box& room, const Roofline& roofline, bool has_points,
                double font_size);

}  // namespace peakbench::results
