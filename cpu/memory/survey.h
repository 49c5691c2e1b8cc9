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

  // Of the traffic that reads memory, the kind that moves the most bytes.
  Traffic fastest_traffic(Tuner& tuner, const Scope& scope);

 private:
  const Machine& machine_;
  std::optional<std::size_t> budget_bytes_;
  std::optional<BufferPool> pool_;
  std::map<std::string, LevelFinder> finders_;  // by scope
  std::map<std::string, Traffic> fastest_traffic_;
};

}  // namespace peakbench::cpu
