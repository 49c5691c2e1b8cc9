// --point: a user's kernels, to place under the roofs.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "core/record.h"
#include "results/points.h"
#include "suites/measure.h"

namespace peakbench::cli {

struct PointOptions {
  std::vector<std::string> points;

  [[nodiscard]] std::vector<Option> options();

  // Throws BadInput.
  [[nodiscard]] std::vector<results::PointRequest> parse() const;
};

// The record that the work gives if every row succeeds, with rates of 1. It tells, before anything
// is measured, which roofs there will be.
Run planned_run(const std::vector<suites::DeviceJobs>& work);

// Copies each device's points from the plan. An interrupted run may lack some of the devices.
void adopt_points(Run& run, const Run& plan);

}  // namespace peakbench::cli
