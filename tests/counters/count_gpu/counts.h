// Reads figures out of a count.
#pragma once

#include <string>

#include "core/program.h"

namespace peakbench::counters::cupti {

// Negative if the count has no such tally.
inline double operations(const ProgramCount& program, Type type, const std::string& path) {
  for (const Tally& tally : program.tallies) {
    if (tally.type == type && tally.path == path) return tally.operations;
  }
  return -1;
}

}  // namespace peakbench::counters::cupti
