// From samples to a figure and a status. These are pure functions.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/kernel.h"
#include "core/row.h"

namespace peakbench {

struct Estimate {
  Status status = Status::disturbed;
  std::optional<std::string> reason;
  double rate = 0;
  std::optional<double> per_cycle;
  std::optional<double> clock_hz;
  std::optional<double> spread;
  std::optional<Slowest> slowest;
};

// Interference only ever slows a sample, so a burst's figure is the median of the fastest quorum
// that agrees, together with the samples near it. With no such quorum the row is disturbed, and
// its fastest sample is a lower bound. The limit decides the status and never picks a sample.
Estimate estimate_burst(std::span<const Sample> samples, const SamplingPlan& plan,
                        std::optional<double> limit_per_cycle);

// The stopping rule: whether more samples could still change a burst's estimate.
bool needs_more_samples(std::span<const Sample> samples, const SamplingPlan& plan,
                        std::optional<double> limit_per_cycle);

// A sustained figure is all of the work over all of the time, slow samples included.
Estimate estimate_sustained(std::span<const Sample> samples, const SamplingPlan& plan,
                            std::optional<double> limit_per_cycle);

}  // namespace peakbench
