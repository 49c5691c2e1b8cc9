// Counts the trips of a GPU kernel's loop, and calibrates the counters that way.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "counters/calibration.h"
#include "counters/cupti/range_profiler.h"

namespace peakbench::counters::cupti {

inline constexpr std::uint64_t few_trips = 2;

using Readings = std::map<std::string, double>;

// For the current context. Everything here throws Unavailable.
class TripReader {
 public:
  TripReader(const Chip& chip, std::vector<std::string> counters);

  // The difference between two launches, which leaves out the code before and after the loop.
  Readings read(const Loop& loop, std::uint64_t trips);

 private:
  std::vector<std::string> counters_;
  RangeProfiler profiler_;
};

// Every opcode's counter is made the same way, so FP32 stands for all of them.
Calibration calibrate_opcodes(const Chip& chip);

}  // namespace peakbench::counters::cupti
