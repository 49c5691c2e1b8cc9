#include "cpu/clock_probe.h"

#include <cmath>
#include <optional>

#include "core/os/stopwatch.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

constexpr double chain_agreement = 0.003;
constexpr double same_clock = 0.012;

double seconds_of(const MachineCode& probe, std::uint64_t trips) {
  const Stopwatch stopwatch;
  probe.entry<ProbeFunction>()(trips);
  return stopwatch.seconds();
}

// The difference of a long run and a short one leaves out the cost of the call and of the timer.
double seconds_per_instruction(const MachineCode& probe, std::uint64_t trips) {
  constexpr std::uint64_t short_trips = 2;
  seconds_of(probe, 1);
  const double overhead = seconds_of(probe, short_trips);
  return (seconds_of(probe, trips + short_trips) - overhead) /
         static_cast<double>(trips * probe_instructions_per_trip);
}

std::optional<double> cycle_seconds(const ChainTimes& chains) {
  if (chains.add <= 0) return std::nullopt;
  const double latency = std::round(chains.multiply / chains.add);
  const double cycle = chains.multiply / latency;
  if (latency < 2 || std::abs(cycle - chains.add) > chain_agreement * cycle) return std::nullopt;
  return (cycle + chains.add) / 2;
}

}  // namespace

ClockReading read_probe_times(const ProbeTimes& times) {
  std::optional<double> cycle = cycle_seconds(times.fine);
  if (!cycle || std::abs(times.quick.add - *cycle) > same_clock * *cycle) {
    cycle = cycle_seconds(times.quick);
  }
  if (!cycle || times.no_op <= 0) return {};
  return {.clock_hz = 1 / *cycle, .consistent = true, .issue_rate = *cycle / times.no_op};
}

ClockProbe::ClockProbe()
    : add_chain_(encode_probe(Probe::add_chain)),
      multiply_chain_(encode_probe(Probe::multiply_chain)),
      no_ops_(encode_probe(Probe::no_ops)) {}

ClockReading ClockProbe::read() const {
  const auto chains = [&](std::uint64_t multiply_trips) {
    return ChainTimes{seconds_per_instruction(add_chain_, 3 * multiply_trips),
                      seconds_per_instruction(multiply_chain_, multiply_trips)};
  };
  return read_probe_times({chains(16), seconds_per_instruction(no_ops_, 100), chains(80)});
}

}  // namespace peakbench::cpu
