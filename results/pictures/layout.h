// Where labels go so that they do not collide.
#pragma once

#include <map>
#include <vector>

#include "results/pictures/svg.h"

namespace peakbench::results {

// The positions nearest to `wishes`, which ascend, that are `gap` apart and from `first` to `last`.
// Labels that do not all fit run past `last`.
std::vector<double> spread_out(const std::vector<double>& wishes, double gap, double first,
                               double last);

// What is already drawn inside a plot, so that a new label can keep clear of it.
class Obstacles {
 public:
  explicit Obstacles(const Box& plot) : plot_(plot) {}

  // A label must not cover these: marks and other labels.
  void add_solid(Spot from, Spot to, double radius);

  // A label covers a line only if it would otherwise be far from its mark.
  void add_line(Spot from, Spot to);

  // The clearest place for a label at least `clearance` from `anchor`. It becomes an obstacle.
  Box place(Spot anchor, int clearance, double width, double height);

 private:
  struct Patch {
    Box box;
    double weight = 0;
  };

  void add(Spot from, Spot to, double radius, double weight);
  void keep(const Patch& patch);

  Box plot_;
  // By the height of their top edge, so that a label is held against its neighbours only.
  std::map<double, std::vector<Patch>> bands_;
  double tallest_ = 0;
};

}  // namespace peakbench::results
