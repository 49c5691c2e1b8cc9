// Measures a core's clock with no counter, by timing chains of known latency.
#pragma once

#include "cpu/machine_code.h"

namespace peakbench::cpu {

struct ClockReading {
  double clock_hz = 0;
  bool consistent = false;  // the probe passed its own check
  // No-ops per cycle. A busy sibling thread takes up to half of them, even one that a hypervisor
  // hides.
  double issue_rate = 0;
};

// Seconds per instruction of each probe.
struct ProbeTimes {
  double add = 0;
  double multiply = 0;
  double no_op = 0;
};

// A multiply takes a whole number of cycles. If the two chains say otherwise, one of them was
// held up or the clock moved.
ClockReading read_probe_times(const ProbeTimes& times);

class ClockProbe {
 public:
  ClockProbe();

  // Takes about 30 microseconds on the calling core. Right after a kernel, the clock is still the
  // one that the kernel ran at.
  [[nodiscard]] ClockReading read() const;

 private:
  MachineCode add_chain_;
  MachineCode multiply_chain_;
  MachineCode no_ops_;
};

}  // namespace peakbench::cpu
