// Puts claims and verdicts into a run, and says what is worth measuring for them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/record.h"
#include "results/check/expectation.h"
#include "specs/claims_sheet.h"

namespace peakbench::results {

struct CheckRequest {
  double tolerance = 0.05;
  std::vector<Order> orders;
  // The user's own claims, which replace the vendor's. They are about the GPUs if the run has any,
  // and else about the CPU.
  std::optional<specs::Sheet> sheet;
};

// Gives each known part its vendor's claims, without verdicts.
void attach_claims(Run& run);

// Replaces the run's claims with the request's, judges them, and sets Run::check.
void check(Run& run, const CheckRequest& request);

// The labels whose bursts `check` needs first. The run's devices need no rows yet.
std::set<std::string> labels_to_measure(const Run& run, const DeviceRecord& device,
                                        const CheckRequest& request);

// The rows, by their keys, that could still change a verdict of a checked run. Bursts come first,
// so that no sustained load leaves its mark on them.
std::vector<Row> rows_to_measure(const Run& run, const DeviceRecord& device);

}  // namespace peakbench::results
