// Which CPUs each scope runs on: a pure function of the cores and of what is allowed.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/topology.h"

namespace peakbench::cpu {

enum class CoreKind : std::uint8_t { performance, efficiency, mixed };

struct Scope {
  std::string name;       // core, all, smt, socketN, e-core, p-cores or e-cores
  std::vector<int> cpus;  // a thread on each
  int cores = 0;
  CoreKind kind = CoreKind::performance;
  std::vector<int> spare_cpus;  // for one core: others like it, to try if it is disturbed
};

// Hardware threads share a core's pipes, so every scope but smt has one thread per core. `quota`
// is a container's share of CPU time: more busy threads than that would be stopped in turns.
// At least one CPU must be allowed.
std::vector<Scope> plan_threads(const std::vector<Core>& cores, const std::set<int>& allowed,
                                std::optional<double> quota);

// Reads a list such as "0-3,8". Throws BadInput, also for a CPU that is not allowed.
std::set<int> parse_cpu_list(std::string_view text, const std::set<int>& allowed);
std::string format_cpu_list(const std::set<int>& cpus);

}  // namespace peakbench::cpu
