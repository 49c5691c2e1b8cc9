// Quick measurements that choose between streaming loops.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cpu/memory/levels.h"
#include "cpu/memory/stream_team.h"
#include "cpu/processor.h"

namespace peakbench::cpu {

// Every tactic worth trying for a plan. The best differs by core design, and by up to half.
std::vector<Tactic> tactics_for(const StreamPlan& plan, Level level);

// The plans take turns, and the slower half drops out after each round. A plan's best turn counts,
// since a disturbance only slows one. All get a last turn, in case one fell on a whole round.
StreamPlan knock_out(const std::vector<StreamPlan>& plans,
                     const std::function<double(const StreamPlan&)>& rate_of);

// The rate over equal pieces of work, without those that something held up.
double uninterrupted_rate(std::vector<double> rates);

// Every function may leave the team on some loop of its own choosing, and throws Unavailable.
class Tuner {
 public:
  Tuner(StreamTeam& team, const Processor& processor) : team_(team), processor_(processor) {}

  // Over whole passes, so that whatever part of the set a cache keeps counts for what it is.
  double read_rate(std::size_t bytes);

  // The plan with its fastest tactic.
  StreamPlan tuned(StreamPlan plan, Level level);

  // Of the loop that the team is on, from samples short enough to fall within a time slice.
  double current_rate();

  // The fastest of several plans that stream from memory.
  StreamPlan fastest_from_memory(const std::vector<StreamPlan>& plans);

  // Leaves the team on `plan`, with the caches as they are in the middle of a long run of it.
  void settle(const StreamPlan& plan, Level level);

 private:
  void load(const StreamPlan& plan);
  Sample time(std::uint64_t trips);
  std::uint64_t trips_for(double seconds);

  StreamTeam& team_;
  const Processor& processor_;
};

}  // namespace peakbench::cpu
