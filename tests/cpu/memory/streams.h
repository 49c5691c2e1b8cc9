// Processors and plans for the tests of streaming loops.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "cpu/isa.h"
#include "cpu/machine.h"
#include "cpu/memory/tuning.h"

namespace peakbench::cpu {

inline Machine this_machine() {
  Machine machine{identify_processor(), Topology::of_this_machine()};
  // Two threads show all that more would.
  machine.scopes = plan_threads(machine.topology.cores(), machine.topology.allowed_cpus(), 2);
  return machine;
}

// This processor, and each older one whose code it can run.
inline std::vector<Processor> runnable_processors() {
  std::vector<Processor> all{identify_processor()};
  for (const char* feature : {"AVX512F", "AVX2", "FMA", "AVX"}) {
    Processor older = all.back();
    if (older.features.erase(feature) > 0) all.push_back(older);
  }
  return all;
}

// Every traffic with every tactic, with and without the sweep's FMAs.
inline std::vector<StreamPlan> every_plan(const Processor& processor, std::size_t room_bytes) {
  std::vector<StreamPlan> plans;
  for (const Traffic traffic : all_traffic) {
    for (const int fmas : {0, 1, 4, 16}) {
      if (fmas > 0 && traffic.sources() == 0) continue;
      StreamPlan plan{stream_path(processor), traffic, {}, room_bytes, fmas};
      plans.push_back(plan);
      for (const Tactic tactic : tactics_for(plan, Level::dram)) {
        plan.tactic = tactic;
        plans.push_back(plan);
      }
    }
  }
  return plans;
}

inline std::string describe(const StreamPlan& plan) {
  return fmt::format("{} on {}{}, {} FMAs, {} lines, {} streams, prefetch {}",
                     plan.traffic.pattern(), plan.path.name, plan.path.fused ? " fused" : "",
                     plan.fmas_per_element, plan.tactic.lines, plan.tactic.streams,
                     plan.tactic.prefetch_level);
}

}  // namespace peakbench::cpu
