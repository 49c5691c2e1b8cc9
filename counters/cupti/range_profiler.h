// Collects metrics for each kernel launched on the current context.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "counters/cupti/chip.h"

namespace peakbench::counters::cupti {

// For each launch that `body` makes, of at most `max_launches`, each metric's value. CUPTI patches
// and replays the kernels, so their time means nothing. Throws Unavailable.
std::vector<std::vector<double>> profile_launches(const MetricSet& metrics,
                                                  std::size_t max_launches,
                                                  const std::function<void()>& body);

}  // namespace peakbench::counters::cupti
