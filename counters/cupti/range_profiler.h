// Collects metrics for each kernel launched on the current context.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "counters/cupti/chip.h"

struct CUpti_RangeProfiler_Object;

namespace peakbench::counters::cupti {

// Holds the GPU's counters for as long as it lives, since taking them is slow. Throws Unavailable.
class RangeProfiler {
 public:
  RangeProfiler();

  // For each launch that `body` makes, of at most `max_launches`, each metric's value. CUPTI
  // patches and replays the kernels, so their time means nothing.
  std::vector<std::vector<double>> profile(const MetricSet& metrics, std::size_t max_launches,
                                           const std::function<void()>& body);

 private:
  std::vector<std::uint8_t> data_;  // CUPTI keeps its address
  std::unique_ptr<CUpti_RangeProfiler_Object, void (*)(CUpti_RangeProfiler_Object*)> profiler_;
};

}  // namespace peakbench::counters::cupti
