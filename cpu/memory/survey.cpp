#include "cpu/memory/survey.h"

#include <vector>

#include "cpu/isa.h"
#include "cpu/memory/free_memory.h"

namespace peakbench::cpu {

BufferPool& Survey::pool() {
  if (!pool_) pool_.emplace(budget_bytes_ ? *budget_bytes_ : free_memory_bytes("/") / 4 * 3);
  return *pool_;
}

WorkingSet Survey::working_set(Tuner& tuner, const Scope& scope, Level level) {
  const std::size_t threads = scope.cpus.size();
  const LevelFinder::Team team{cache_shares(machine_.topology.caches(), scope.cpus), threads,
                               pool().share_bytes(threads), machine_.processor.virtualized};
  LevelFinder& finder = finders_.try_emplace(scope.name, team).first->second;
  return finder.find(level, [&](std::size_t bytes) { return tuner.read_rate(bytes); });
}

Traffic Survey::fastest_traffic(Tuner& tuner, const Scope& scope) {
  if (!fastest_traffic_.contains(scope.name)) {
    const StreamPath path = stream_path(machine_.processor);
    const std::size_t bytes = working_set(tuner, scope, Level::dram).bytes;
    std::vector<StreamPlan> plans;
    for (const Traffic traffic : all_traffic) {
      if (traffic.sources() == 0) continue;
      plans.push_back(tuner.tuned({path, traffic, {}, bytes}, Level::dram));
    }
    fastest_traffic_[scope.name] = tuner.fastest_from_memory(plans).traffic;
  }
  return fastest_traffic_.at(scope.name);
}

}  // namespace peakbench::cpu
