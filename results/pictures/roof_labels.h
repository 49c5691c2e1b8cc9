// The names and figures beside a roofline's roofs.
#pragma once

#include <string>

#include "results/pictures/axes.h"
#include "results/pictures/layout.h"
#include "results/pictures/svg.h"
#include "results/roofline.h"

namespace peakbench::results {

// The kinds differ in dashes as well as colour, so that they stay apart in grey print, and so that
// two roofs of one height both show.
Pen roof_pen(RoofKind kind);

// "≥ 33.3 TFLOP/s" for a lower bound.
std::string roof_figure(const Roof& roof);

// Labels are names alone, or names with their figures.
struct RoofLabels {
  bool figures = true;
  double font_size = 12;

  // The flat roofs' labels form a table in the margin to the right of the plot.
  [[nodiscard]] double margin_width(const Roofline& roofline) const;
  void draw_margin(Svg& svg, const Plot& plot, const Roofline& roofline) const;

  // A slanted roof's label runs along it, from the plot's left edge.
  void draw_slanted(Svg& svg, const Plot& plot, const Roofline& roofline,
                    Obstacles& obstacles) const;
};

}  // namespace peakbench::results
