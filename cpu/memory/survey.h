// What the memory rows share: the buffers, and what has been learnt of each scope.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "cpu/machine.h"
#include "cpu/memory/buffers.h"
#include "cpu/memory/levels.h"
#include "cpu/memory/tuning.h"

namespace peakbench::cpu {

// What memory gives at the moment. Other guests, or a hypervisor that moves two threads behind one
// link, can halve that for seconds at a time.
struct MemoryState {
  double bytes_per_second = 0;
  double share_of_best = 1;

  // Whether a loop that moves bytes at this rate is bound by memory, and memory is below its best.
  [[nodiscard]] bool holds_back(double own_bytes_per_second) const {
    return share_of_best < 0.85 && own_bytes_per_second > 0.75 * bytes_per_second;
  }
};

// Nothing is allocated or measured until a row asks. Every function throws Unavailable.
class Survey {
 public:
  // The budget is most of the free memory unless one is given.
  Survey(const Machine& machine, std::optional<std::size_t> budget_bytes)
      : machine_(machine), budget_bytes_(budget_bytes) {}

  [[nodiscard]] const Machine& machine() const { return machine_; }
  BufferPool& pool();

  // The tuner's team is on `scope`.
  WorkingSet working_set(Tuner& tuner, const Scope& scope, Level level);

  // Of the loops that read memory, the one that moves the most bytes.
  const StreamPlan& fastest_plan(Tuner& tuner, const Scope& scope);

  // Notes a rate that memory has given, and returns its share of the scope's best so far.
  double share_of_best(const Scope& scope, double rate);

 private:
  const Machine& machine_;
  std::optional<std::size_t> budget_bytes_;
  std::optional<BufferPool> pool_;
  std::map<std::string, LevelFinder> finders_;  // by scope
  std::map<std::string, StreamPlan> fastest_plans_;
  std::map<std::string, double> best_rates_;
};

}  // namespace peakbench::cpu
