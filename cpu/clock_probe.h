// Measures a core's clock with no counter, by timing chains of known latency.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "cpu/isa.h"
#include "cpu/machine_code.h"

namespace peakbench::cpu {

struct ClockReading {
  double clock_hz = 0;
  bool consistent = false;  // the probe passed its own check
  // No-ops per cycle. A busy sibling thread takes up to half of them, even one that a hypervisor
  // hides.
  double issue_rate = 0;
};

// Seconds per instruction of a chain of adds and of a chain of multiplies.
struct ChainTimes {
  double add = 0;
  double multiply = 0;
};

// In the order that they are taken.
struct ProbeTimes {
  ChainTimes quick;  // about 3 microseconds each
  double no_op = 0;
  ChainTimes fine;  // about 12 microseconds each
};

// The seconds that some trips of a probe take.
using ProbeTimer = std::function<double(Probe probe, std::uint64_t trips)>;

// The lengths above suit a timer that ticks every 10 ns, and grow with a coarser tick.
ProbeTimes take_probe_times(const ProbeTimer& timer, double tick_seconds);

// A multiply takes a whole number of cycles. If a pair of chains says otherwise, one of them was
// held up or the clock moved. The fine pair is for timers that tick only every 10 ns, as AMD's do.
// It gives way to the quick pair if the clock has moved on by then, as a Xeon's does within 20
// microseconds of its last 512-bit or AMX instruction.
ClockReading read_probe_times(const ProbeTimes& times);

class ClockProbe {
 public:
  ClockProbe();

  // Takes about 30 microseconds on the calling core, or 150 on Arm. Right after a kernel, the clock
  // is still the one that the kernel ran at.
  [[nodiscard]] ClockReading read() const;

 private:
  std::array<MachineCode, 3> code_;  // by Probe
};

}  // namespace peakbench::cpu
