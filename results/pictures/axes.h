// A plot's scales, grid and frame.
#pragma once

#include <string>
#include <vector>

#include "results/pictures/svg.h"

namespace peakbench::results {

struct Tick {
  double value = 0;
  std::string label;  // none for a minor tick
};

// A logarithmic axis is a linear one over exponents, so no figure can overflow on its way to it.
struct Axis {
  double low = 0;
  double high = 1;
  std::vector<Tick> ticks;
};

// From 10^low to 10^high, with labels such as 0.1 and 100, in multiples of 10^unit_exponent.
Axis log_axis(double low, double high, int unit_exponent);

// From zero to `most`, or on to the next tick.
Axis linear_axis(double most, bool end_on_a_tick);

struct Plot {
  Box box;
  Axis x;
  Axis y;

  [[nodiscard]] Spot at(double along, double up) const;
  void draw(Svg& svg, double font_size) const;
};

}  // namespace peakbench::results
