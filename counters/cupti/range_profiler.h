// Collects metrics for the kernels launched on one context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "counters/cupti/chip.h"

struct CUpti_RangeProfiler_Object;

namespace peakbench::counters::cupti {

enum class Ranges : std::uint8_t {
  replayed,  // one for each kernel, which CUPTI repeats for each pass: up to 40 ms a launch
  marked,    // from push() to pop(), for metrics that take one pass: under 1 ms a launch
};

// For each range, each metric's value.
using RangeValues = std::vector<std::vector<double>>;

// It holds the counters of the thread's current context while it lives. Kernels are patched or run
// one at a time, so their time means nothing. Everything here throws Unavailable.
class RangeProfiler {
 public:
  // CUPTI 13.0 crashes if one profiler is given other metrics again and again.
  RangeProfiler(MetricSet metrics, Ranges ranges, std::size_t capacity);

  ~RangeProfiler();
  RangeProfiler(const RangeProfiler&) = delete;
  RangeProfiler& operator=(const RangeProfiler&) = delete;

  void start();
  void push();
  void pop();

  // The ranges since start(), of which there may be `capacity`. It can then be started again.
  RangeValues stop();

 private:
  void clear_data();

  MetricSet metrics_;
  std::vector<std::uint8_t> data_;
  std::shared_ptr<CUpti_RangeProfiler_Object> profiler_;
  std::uint64_t pushes_ = 0;
  bool started_ = false;
};

}  // namespace peakbench::counters::cupti
