// Times a loop on a scope's threads over one shared window, with the clock beside it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/kernel.h"
#include "cpu/clock_probe.h"
#include "cpu/team.h"
#include "cpu/thread_plan.h"

namespace peakbench::cpu {

// What one thread did in a sample. Times are from a common origin.
struct alignas(128) ThreadReading {
  int cpu = 0;
  std::uint64_t trips = 0;
  double start_seconds = 0;
  double end_seconds = 0;
  ClockReading clock;
};

// Sums the threads' work from the first start to the last finish. `issue_width` is the no-ops per
// cycle of a core with no busy sibling, or 0 if sharing is not to be looked for. The sample is
// contended if more than `tolerated_sharing` of the threads, as a share, have a busy sibling.
Sample combine_readings(const std::vector<ThreadReading>& readings, double operations_per_trip,
                        int cores, double issue_width, double tolerated_sharing = 0);

// Throws WrongResult unless a loop has done the trips that it was asked for.
void require_trips(std::uint64_t done, std::uint64_t trips);

class TimedTeam {
 public:
  TimedTeam(const Topology& topology, Scope scope, int issue_width, double tolerated_sharing = 0);

  // Runs trips until it has done `limit`, which it reads on every trip, and returns how many.
  using Loop =
      std::function<std::uint64_t(std::size_t member, const std::atomic<std::uint64_t>& limit)>;

  // The first thread to finish its trips stops the others, so cores of unequal speed are all busy
  // for the whole window. Throws WrongResult if the trip counts cannot be right.
  //
  // Given `waking_trips`, each thread first runs so many, and then single trips until the window
  // opens. A Xeon's wide units go to sleep in a pause of two microseconds, and the window would pay
  // for waking them.
  Sample time(std::uint64_t trips, double operations_per_trip, const Loop& loop,
              std::uint64_t waking_trips = 0);

  // Runs an untimed job on every thread.
  void run(const std::function<void(std::size_t)>& job) { team_->run(job); }

  // A one-core scope moves to the next spare core.
  void relocate();

  [[nodiscard]] const std::vector<int>& cpus() const { return scope_.cpus; }

 private:
  const Topology& topology_;
  Scope scope_;
  double issue_width_;
  double tolerated_sharing_;
  ClockProbe probe_;
  std::vector<ThreadReading> readings_;
  std::optional<Team> team_;
  alignas(128) std::atomic<std::uint64_t> limit_ = 0;
};

}  // namespace peakbench::cpu
