#include "cpu/timed_team.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "core/os/stopwatch.h"

namespace peakbench::cpu {
namespace {

// A busy sibling leaves about half of the issue slots.
constexpr double unshared_issue_share = 0.75;
constexpr double grace_seconds = 0.4e-6;

}  // namespace

Sample combine_readings(const std::vector<ThreadReading>& readings, double operations_per_trip,
                        int cores, double issue_width, double tolerated_sharing) {
  Sample sample;
  double clock_sum = 0;
  int clocks = 0;
  int shared = 0;
  for (const ThreadReading& reading : readings) {
    const double operations = static_cast<double>(reading.trips) * operations_per_trip;
    sample.operations += operations;
    sample.units.push_back(
        {reading.cpu, operations / (reading.end_seconds - reading.start_seconds)});
    if (!reading.clock.consistent) continue;
    clock_sum += reading.clock.clock_hz;
    ++clocks;
    if (reading.clock.issue_rate < unshared_issue_share * issue_width) ++shared;
  }
  sample.contended = shared > tolerated_sharing * clocks;
  sample.seconds = std::ranges::max(readings, {}, &ThreadReading::end_seconds).end_seconds -
                   std::ranges::min(readings, {}, &ThreadReading::start_seconds).start_seconds;
  if (std::ssize(readings) > cores) sample.units.clear();  // a thread's rate is not its core's
  // Among many cores some probe is always interrupted, and the rest stand in for it.
  if (2 * clocks <= std::ssize(readings)) {
    sample.doubt = "the clock probe failed its own check; the core is shared or emulated";
    // A busy sibling is what fails a probe, and a row that needs no clock must still hear of it.
    const auto suspect = static_cast<double>(shared + std::ssize(readings) - clocks);
    sample.contended =
        issue_width > 0 && suspect > tolerated_sharing * static_cast<double>(readings.size());
    return sample;
  }
  sample.clock_hz = clock_sum / clocks;
  sample.per_cycle = sample.rate() / (cores * *sample.clock_hz);
  return sample;
}

void require_trips(std::uint64_t done, std::uint64_t trips) {
  if (done != trips) throw WrongResult(fmt::format("the loop ran {} of {} trips", done, trips));
}

TimedTeam::TimedTeam(const Topology& topology, Scope scope, int issue_width,
                     double tolerated_sharing)
    : topology_(topology),
      scope_(std::move(scope)),
      issue_width_(std::ssize(scope_.cpus) > scope_.cores ? 0 : issue_width),
      tolerated_sharing_(tolerated_sharing),
      readings_(scope_.cpus.size()),
      team_(std::in_place, topology, scope_.cpus) {}

Sample TimedTeam::time(std::uint64_t trips, double operations_per_trip, const Loop& loop,
                       std::uint64_t waking_trips) {
  limit_ = trips;
  const Stopwatch origin;
  team_->run([&](std::size_t member) {
    // Whatever the window needs is first brought into this core's cache.
    const Stopwatch own_origin = origin;
    const Loop own_loop = loop;
    ThreadReading reading{.cpu = scope_.cpus[member], .trips = limit_};
    const auto wake = [&](std::uint64_t own_trips) {
      const std::atomic<std::uint64_t> own_limit = own_trips;
      if (waking_trips > 0) own_loop(member, own_limit);
    };
    wake(waking_trips);
    team_->start_together([&] { wake(1); });
    reading.start_seconds = own_origin.seconds();
    reading.trips = own_loop(member, limit_);
    reading.end_seconds = own_origin.seconds();
    // Changing the limit stalls every core that reads it, so equally fast ones may finish first.
    while (own_origin.seconds() < reading.end_seconds + grace_seconds) {
    }
    if (limit_.load(std::memory_order_relaxed) != 0) limit_.store(0, std::memory_order_relaxed);
    reading.clock = probe_.read();
    readings_[member] = reading;
  });
  require_trips(std::ranges::max(readings_, {}, &ThreadReading::trips).trips, trips);
  return combine_readings(readings_, operations_per_trip, scope_.cores, issue_width_,
                          tolerated_sharing_);
}

void TimedTeam::relocate() {
  if (scope_.spare_cpus.empty()) return;
  team_.reset();
  scope_.spare_cpus.push_back(scope_.cpus.front());
  scope_.cpus = {scope_.spare_cpus.front()};
  scope_.spare_cpus.erase(scope_.spare_cpus.begin());
  team_.emplace(topology_, scope_.cpus);
}

}  // namespace peakbench::cpu
