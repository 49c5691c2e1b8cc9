#include "cpu/clock_probe.h"

#include <cmath>
#include <optional>
#include <utility>

#include "core/os/stopwatch.h"

namespace peakbench::cpu {
namespace {

constexpr double chain_agreement = 0.003;
constexpr double same_clock = 0.012;
constexpr double tick_of_plain_lengths = 10e-9;

// The difference of a long run and a short one leaves out the cost of the call and of the timer.
double seconds_per_instruction(const ProbeTimer& seconds_of, Probe probe, std::uint64_t trips) {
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

ProbeTimes take_probe_times(const ProbeTimer& timer, double tick_seconds) {
  const auto stretch = static_cast<std::uint64_t>(std::ceil(tick_seconds / tick_of_plain_lengths));
  const auto time = [&](Probe probe, std::uint64_t trips) {
    return seconds_per_instruction(timer, probe, stretch * trips);
  };
  const auto chains = [&](std::uint64_t multiply_trips) {
    return ChainTimes{time(Probe::add_chain, 3 * multiply_trips),
                      time(Probe::multiply_chain, multiply_trips)};
  };
  return {chains(16), time(Probe::no_ops, 100), chains(80)};
}

ClockReading read_probe_times(const ProbeTimes& times) {
  std::optional<double> cycle = cycle_seconds(times.fine);
  if (!cycle || std::abs(times.quick.add - *cycle) > same_clock * *cycle) {
    cycle = cycle_seconds(times.quick);
  }
  if (!cycle || times.no_op <= 0) return {};
  return {.clock_hz = 1 / *cycle, .consistent = true, .issue_rate = *cycle / times.no_op};
}

ClockProbe::ClockProbe()
    : code_{MachineCode(encode_probe(Probe::add_chain)),
            MachineCode(encode_probe(Probe::multiply_chain)),
            MachineCode(encode_probe(Probe::no_ops))} {}

ClockReading ClockProbe::read() const {
  const auto timer = [this](Probe probe, std::uint64_t trips) {
    auto* const run = code_.at(std::to_underlying(probe)).entry<ProbeFunction>();
    const Stopwatch stopwatch;
    run(trips);
    return stopwatch.seconds();
  };
  return read_probe_times(take_probe_times(timer, timer_tick_seconds()));
}

}  // namespace peakbench::cpu
