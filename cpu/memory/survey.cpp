#include "cpu/memory/survey.h"

#include <algorithm>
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

const StreamPlan& Survey::fastest_plan(Tuner& tuner, const Scope& scope) {
  if (!fastest_plans_.contains(scope.name)) {
    const StreamPath path = stream_path(machine_.processor);
    const std::size_t bytes = working_set(tuner, scope, Level::dram).bytes;
    std::vector<StreamPlan> plans;
    for (const Traffic traffic : all_traffic) {
      if (traffic.sources() == 0) continue;
      plans.push_back(tuner.tuned({path, traffic, {}, bytes}, Level::dram));
    }
    fastest_plans_[scope.name] = tuner.fastest_from_memory(plans);
  }
  return fastest_plans_.at(scope.name);
}

double Survey::share_of_best(const Scope& scope, double rate) {
  double& best = best_rates_[scope.name];
  best = std::max(best, rate);
  return rate / best;
}

}  // namespace peakbench::cpu
