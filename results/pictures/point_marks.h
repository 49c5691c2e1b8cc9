// Users' kernels on a roofline.
#pragma once

#include <vector>

#include "results/pictures/axes.h"
#include "results/pictures/layout.h"
#include "results/pictures/svg.h"
#include "results/roofline.h"

namespace peakbench::results {

// Each gets a mark, its name, and a dotted line to the roof that bounds it.
void draw_points(Svg& svg, const Plot& plot, const std::vector<Placement>& placements,
                 double font_size, Obstacles& obstacles);

}  // namespace peakbench::results
