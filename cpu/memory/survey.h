// What the memory rows learn by quick measurements, and share: sizes, tactics and the buffers.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "cpu/machine.h"
#include "cpu/memory/buffers.h"
#include "cpu/memory/levels.h"
#include "cpu/memory/stream_team.h"

namespace peakbench::cpu {

// Nothing is allocated or measured until a row asks. Every function throws Unavailable.
class Survey {
 public:
  // The budget is most of the free memory unless one is given.
  Survey(const Machine& machine, std::optional<std::size_t> budget_bytes)
      : machine_(machine), budget_bytes_(budget_bytes) {}

  [[nodiscard]] const Machine& machine() const { return machine_; }
  std::unique_ptr<StreamTeam> make_team(const Scope& scope);

  WorkingSet working_set(StreamTeam& team, const Scope& scope, Level level);

  // Leaves the team on the fastest loop for this traffic, with the caches in their steady state.
  // Returns that loop's rate over a moment.
  double load_fastest(StreamTeam& team, const Scope& scope, Level level, Traffic traffic,
                      int fmas_per_element = 0);

  // Of the traffic that reads memory, the kind that moves the most bytes.
  Traffic fastest_traffic(StreamTeam& team, const Scope& scope);

 private:
  BufferPool& pool();
  void load(StreamTeam& team, const StreamPlan& plan) const;
  double read_rate(StreamTeam& team, std::size_t bytes) const;

  const Machine& machine_;
  std::optional<std::size_t> budget_bytes_;
  std::optional<BufferPool> pool_;
  std::map<std::string, LevelFinder> finders_;  // by scope
  std::map<std::string, Traffic> fastest_traffic_;
};

}  // namespace peakbench::cpu
