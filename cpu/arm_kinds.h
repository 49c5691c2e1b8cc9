// The kinds of core in an Arm chip, which differ by their main ID registers.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "cpu/topology.h"
#include "specs/cpu_limits.h"

namespace peakbench::cpu {

// Gives each core its kind, and returns each kind's design. It does nothing where the kernel shows
// no such registers. `root` is "/", or a test's copy of /sys.
std::map<CoreKind, specs::CpuId> sort_into_kinds(std::vector<Core>& cores,
                                                 const std::filesystem::path& root);

}  // namespace peakbench::cpu
