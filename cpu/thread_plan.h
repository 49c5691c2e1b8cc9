// Which CPUs each scope runs on: a pure function of the cores and of what is allowed.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/topology.h"

namespace peakbench::cpu {

struct Scope {
  std::string name;       // core, all, smt, socketN, or a kind such as e-core or e-cores
  std::vector<int> cpus;  // a thread on each
  int cores = 0;
  CoreKind kind = CoreKind::performance;
  std::vector<int> spare_cpus;  // for one core: others like it, to try if it is disturbed

  [[nodiscard]] bool is_one_core() const { return name.ends_with("core"); }
};

// Hardware threads share a core's pipes, so every scope but smt has one thread per core. `quota`
// is a container's share of CPU time: more busy threads than that would be stopped in turns.
// Throws Unavailable if no CPU is allowed.
std::vector<Scope> plan_threads(const std::vector<Core>& cores, const std::set<int>& allowed,
                                std::optional<double> quota);

// Reads a list such as "0-3,8", or "0-14:2" for every second CPU, as taskset does. Throws BadInput,
// also for a CPU that is not allowed.
std::set<int> parse_cpu_list(std::string_view text, const std::set<int>& allowed);
std::string format_cpu_list(const std::set<int>& cpus);

}  // namespace peakbench::cpu
