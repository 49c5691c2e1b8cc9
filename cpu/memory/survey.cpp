#include "cpu/memory/survey.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/os/interrupt.h"
#include "core/os/stopwatch.h"
#include "core/statistics.h"
#include "cpu/isa.h"
#include "cpu/memory/free_memory.h"

namespace peakbench::cpu {
namespace {

constexpr Tactic plain{.lines = 4};

// Which of these wins differs from one core design to the next, by up to half.
std::vector<Tactic> tactics(const StreamPlan& plan, Level level) {
  const std::size_t chains = plan.path.chains;
  if (level == Level::l1) return {{0}, {chains}, plain};
  std::vector<Tactic> all;
  for (const std::size_t streams : {1U, 2U, 4U}) {
    all.push_back({chains, streams});
    // The sweep's body must give every chain a vector.
    const std::size_t lines = plan.fmas_per_element > 0 ? chains : plain.lines;
    if (lines != chains) all.push_back({lines, streams});
    all.push_back({lines, streams, 1});
    if (level != Level::l2) all.push_back({lines, streams, 2});
  }
  return all;
}

Sample take_sample(StreamTeam& team, std::uint64_t trips) {
  throw_if_interrupted();
  return team.time(trips);
}

// A cache level must be filled. For memory, half of the set pushes out what came before.
void settle(StreamTeam& team, Level level) {
  const std::size_t pass = team.plan().trips_per_pass();
  take_sample(team, level == Level::dram ? pass / 2 : 2 * pass);
}

std::uint64_t trips_for(StreamTeam& team, double seconds) {
  constexpr int trial = 64;
  const double taken = std::min(take_sample(team, trial).seconds, take_sample(team, trial).seconds);
  return static_cast<std::uint64_t>(std::ceil(trial * seconds / taken));
}

}  // namespace

BufferPool& Survey::pool() {
  if (!pool_) pool_.emplace(budget_bytes_ ? *budget_bytes_ : free_memory_bytes("/") / 4 * 3);
  return *pool_;
}

std::unique_ptr<StreamTeam> Survey::make_team(const Scope& scope) {
  return std::make_unique<StreamTeam>(machine_.topology, scope, machine_.issue_width(scope.kind),
                                      pool());
}

void Survey::load(StreamTeam& team, const StreamPlan& plan) const {
  team.load(plan, encode_stream(plan, machine_.processor));
}

// Whole passes, so that whatever part of the set a cache keeps counts for what it is.
double Survey::read_rate(StreamTeam& team, std::size_t bytes) const {
  constexpr std::size_t least_trips = 4096;
  constexpr int most_samples = 5;
  constexpr double patience_seconds = 0.01;
  const StreamPath path = stream_path(machine_.processor);
  load(team, {path, {Access::read}, {.lines = path.chains}, bytes});
  const std::size_t pass = team.plan().trips_per_pass();
  const std::size_t trips = (least_trips + pass - 1) / pass * pass;
  take_sample(team, trips);
  double best = 0;
  const Stopwatch elapsed;
  for (int i = 0; i < most_samples && (i == 0 || elapsed.seconds() < patience_seconds); ++i) {
    best = std::max(best, take_sample(team, trips).rate());
  }
  return best;
}

WorkingSet Survey::working_set(StreamTeam& team, const Scope& scope, Level level) {
  const std::size_t threads = scope.cpus.size();
  const LevelFinder::Team facts{cache_shares(machine_.topology.caches(), scope.cpus), threads,
                                pool().share_bytes(threads), machine_.processor.virtualized};
  return finders_.try_emplace(scope.name, facts).first->second.find(level, [&](std::size_t bytes) {
    return read_rate(team, bytes);
  });
}

double Survey::load_fastest(StreamTeam& team, const Scope& scope, Level level, Traffic traffic,
                            int fmas_per_element) {
  constexpr int rounds = 3;
  const StreamPlan moving{stream_path(machine_.processor), traffic, plain,
                          working_set(team, scope, level).bytes};
  load(team, moving);
  settle(team, level);

  StreamPlan plan = moving;
  plan.fmas_per_element = fmas_per_element;
  const std::vector<Tactic> candidates = tactics(plan, level);
  std::vector<std::vector<double>> rates(candidates.size());
  std::uint64_t trips = 0;
  // In turns, so that a passing disturbance falls on all alike.
  for (std::size_t turn = 0; turn < rounds * candidates.size(); ++turn) {
    plan.tactic = candidates[turn % candidates.size()];
    load(team, plan);
    if (turn == 0) trips = trips_for(team, level < Level::l3 ? 100e-6 : 500e-6);
    rates[turn % candidates.size()].push_back(take_sample(team, trips).rate());
  }
  const auto fastest = std::ranges::max_element(rates, {}, median);
  plan.tactic = candidates.at(static_cast<std::size_t>(fastest - rates.begin()));

  // With no FMAs, since a compute-bound loop would take seconds over it.
  load(team, {moving.path, traffic, plan.tactic, moving.room_bytes});
  settle(team, level);
  load(team, plan);
  return median(*fastest);
}

Traffic Survey::fastest_traffic(StreamTeam& team, const Scope& scope) {
  if (!fastest_traffic_.contains(scope.name)) {
    std::map<double, Traffic> by_rate;
    for (const Traffic traffic : all_traffic) {
      if (traffic.sources() > 0) by_rate[load_fastest(team, scope, Level::dram, traffic)] = traffic;
    }
    fastest_traffic_[scope.name] = by_rate.rbegin()->second;
  }
  return fastest_traffic_.at(scope.name);
}

}  // namespace peakbench::cpu
