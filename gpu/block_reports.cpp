#include "gpu/block_reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/errors.h"

namespace peakbench::gpu {

void require_trips(std::span<const BlockReport> reports, std::uint32_t trips) {
  for (const BlockReport& report : reports) {
    if (report.trips == not_built) {
      throw Unavailable(
          "this build lacks the instruction; rebuild with the default CMAKE_CUDA_ARCHITECTURES");
    }
    if (report.trips != trips) {
      throw WrongResult(fmt::format("SM {} ran {} of {} trips", report.sm, report.trips, trips));
    }
  }
}

void require_agreement(std::span<const BlockReport> reports) {
  const auto supporters = [&](const BlockReport& report) {
    return std::ranges::count(reports, report.digest, &BlockReport::digest);
  };
  if (supporters(reports.front()) == std::ssize(reports)) return;
  throw WrongResult(fmt::format("SM {} disagrees with other SMs that ran the same work",
                                std::ranges::min(reports, {}, supporters).sm));
}

Sample combine_reports(std::span<const BlockReport> reports, double operations_per_trip,
                       double host_seconds) {
  // Before Hopper the timer ticks about once a microsecond, so a single trip may take no time.
  const auto seconds = [](std::uint64_t from, std::uint64_t to) {
    return 1e-9 * static_cast<double>(std::max(to, from + 1) - from);
  };
  Sample sample;
  double cycles = 0;
  double busy_seconds = 0;
  std::set<std::uint32_t> sms;
  for (const BlockReport& report : reports) {
    const double operations = operations_per_trip * report.trips;
    const double own_seconds = seconds(report.start_ns, report.end_ns);
    sample.operations += operations;
    sample.units.push_back({static_cast<int>(report.sm), operations / own_seconds});
    cycles += static_cast<double>(report.cycles);
    busy_seconds += own_seconds;
    sms.insert(report.sm);
  }
  sample.seconds = seconds(std::ranges::min(reports, {}, &BlockReport::start_ns).start_ns,
                           std::ranges::max(reports, {}, &BlockReport::end_ns).end_ns);
  sample.clock_hz = cycles / busy_seconds;
  sample.per_cycle = sample.operations / cycles;
  if (sms.size() < reports.size()) sample.doubt = "some SMs were not available to this process";
  if (sample.seconds > host_seconds * 1.001)
    sample.doubt = "the GPU's timer ran faster than the host's";
  return sample;
}

}  // namespace peakbench::gpu
