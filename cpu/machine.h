// Everything that decides the CPU's rows, as one value.
#pragma once

#include <optional>
#include <vector>

#include "cpu/processor.h"
#include "cpu/thread_plan.h"
#include "cpu/topology.h"
#include "specs/cpu_limits.h"

namespace peakbench::cpu {

struct Machine {
  Processor processor;
  Topology topology;
  std::vector<Scope> scopes;     // one core first, then all
  bool half_wide_pipes = false;  // measured, for the models where it varies

  // Nothing for an unknown CPU, or for cores of both kinds together.
  [[nodiscard]] std::optional<specs::Microarchitecture> microarchitecture(CoreKind kind) const;

  // The no-ops per cycle of a core with no busy sibling, or 0 if that is not known.
  [[nodiscard]] int issue_width(CoreKind kind) const;
};

}  // namespace peakbench::cpu
