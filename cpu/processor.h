// What the CPU says of itself, as a value that tests can invent.
#pragma once

#include <set>
#include <string>

#include "specs/cpu_limits.h"

namespace peakbench::cpu {

struct Processor {
  std::string name;
  specs::CpuId id;
  bool virtualized = false;
  bool emulated = false;
  // The extensions that both the CPU and the operating system support, such as "AVX512F".
  std::set<std::string, std::less<>> features;

  [[nodiscard]] bool has(std::string_view feature) const { return features.contains(feature); }
};

Processor identify_processor();

}  // namespace peakbench::cpu
