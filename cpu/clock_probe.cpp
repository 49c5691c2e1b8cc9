#include "cpu/clock_probe.h"

#include <cmath>

#include "core/os/stopwatch.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

constexpr double chain_agreement = 0.003;

double seconds_of(const MachineCode& probe, std::uint64_t trips) {
  const Stopwatch stopwatch;
  probe.entry<ProbeFunction>()(trips);
  return stopwatch.seconds();
}

// The difference of a long run and a short one leaves out the cost of the call and of the timer.
// Both are long enough that the loop's exit is mispredicted.
double seconds_per_instruction(const MachineCode& probe, std::uint64_t trips) {
  constexpr std::uint64_t short_trips = 2;
  seconds_of(probe, 1);
  const double overhead = seconds_of(probe, short_trips);
  return (seconds_of(probe, trips + short_trips) - overhead) /
         static_cast<double>(trips * probe_instructions_per_trip);
}

}  // namespace

ClockReading read_probe_times(const ProbeTimes& times) {
  if (times.add <= 0 || times.multiply <= 0 || times.no_op <= 0) return {};
  const double latency = std::round(times.multiply / times.add);
  const double cycle = times.multiply / latency;
  if (latency < 2 || std::abs(cycle - times.add) > chain_agreement * cycle) return {};
  return {
      .clock_hz = 2 / (cycle + times.add), .consistent = true, .issue_rate = cycle / times.no_op};
}

ClockProbe::ClockProbe()
    : add_chain_(encode_probe(Probe::add_chain)),
      multiply_chain_(encode_probe(Probe::multiply_chain)),
      no_ops_(encode_probe(Probe::no_ops)) {}

ClockReading ClockProbe::read() const {
  return read_probe_times({.add = seconds_per_instruction(add_chain_, 240),
                           .multiply = seconds_per_instruction(multiply_chain_, 80),
                           .no_op = seconds_per_instruction(no_ops_, 200)});
}

}  // namespace peakbench::cpu
