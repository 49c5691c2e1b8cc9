// Finds out how a counter counts an FMA, from loops whose arithmetic is known.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/kernel.h"

namespace peakbench::counters {

// How closely a hardware counter must match a known count.
inline constexpr double hardware_tolerance = 1e-4;

using Loop = std::function<void(std::uint64_t trips)>;

inline Loop loop_of(Kernel& kernel) {
  return [&kernel](std::uint64_t trips) { kernel.execute(trips); };
}

// A loop of one instruction. It shares no code with the kernels that are measured, so a kernel's
// wrong declaration cannot pass itself off as a counter's habit.
struct KnownLoop {
  Op op{};
  std::string width;    // such as "256-bit"
  double elements = 0;  // of one trip
  Loop run;
};

// Runs a loop under the counter, and gives the count of one trip without the code around it.
using Reader = std::function<double(const Loop&)>;

struct Calibration {
  double fma_weight = 1;  // 2 if the counter takes an FMA for one operation
  bool counts_divides = true;
};

// The counter must give 1 for each element added or multiplied, and either 1 or 2 for each FMA,
// alike at every width and on every run. Any other is unreliable: this throws Unavailable, saying
// what it read. `loops` has its ADD and MUL loops first.
Calibration calibrate(const Reader& read, const std::vector<KnownLoop>& loops);

}  // namespace peakbench::counters
