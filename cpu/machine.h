// Everything that decides the CPU's rows, as one value.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "core/kernel.h"
#include "cpu/loop_plan.h"
#include "cpu/processor.h"
#include "cpu/thread_plan.h"
#include "cpu/topology.h"
#include "specs/cpu_limits.h"

namespace peakbench::cpu {

struct Machine {
  Processor processor;
  Topology topology;
  std::vector<Scope> scopes;                      // one core first, then all
  bool half_wide_pipes = false;                   // measured, for the models where it varies
  std::optional<double> quota;                    // in CPUs, if it is less than those allowed
  std::map<CoreKind, specs::CpuId> arm_designs;   // each kind has a model number of its own
  std::map<CoreKind, int> measured_issue_widths;  // for cores that are not in the table

  // Of the cores in use, the fastest first.
  [[nodiscard]] std::set<CoreKind> kinds() const;

  [[nodiscard]] specs::CpuId id(CoreKind kind) const;

  // Nothing for an unknown or emulated CPU, or for cores of several kinds together.
  [[nodiscard]] std::optional<specs::Microarchitecture> microarchitecture(CoreKind kind) const;

  // The no-ops per cycle of a core with no busy sibling, or 0 if sharing is not looked for.
  [[nodiscard]] int issue_width(CoreKind kind) const;

  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(const LoopPlan& plan, const Scope& scope,
                                                    Operands operands) const;

  // The best of a few runs on one core, to choose between loops.
  [[nodiscard]] double quick_rate(const std::vector<Share>& mix) const;
};

// Plans the threads on the allowed CPUs, and measures nothing. `root` is "/", or a test's copy of
// /proc and /sys.
Machine plan_machine(Processor processor, const Topology& topology, const std::set<int>& allowed,
                     const std::filesystem::path& root);

// Measures what the CPU's model number does not tell.
void probe_machine(Machine& machine);

}  // namespace peakbench::cpu
