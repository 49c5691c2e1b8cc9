// The one interface through which CPU and GPU kernels meet the sampler.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/operation.h"
#include "core/row.h"

namespace peakbench {

// What one core (by its logical CPU) or SM did, over its own time.
struct UnitRate {
  int index = 0;
  double rate = 0;
};

// One timed run on all of a kernel's units.
struct Sample {
  double operations = 0;           // of all units together
  double seconds = 0;              // one window, from the first start to the last finish
  std::optional<double> clock_hz;  // absent where no clock drives the work, as on the host link
  double per_cycle = 0;            // per unit, if there is a clock
  std::vector<UnitRate> units;
  std::string_view doubt;      // why the sample cannot be trusted; empty if it can
  bool contended = false;      // something else was seen using the same units
  bool clock_lowered = false;  // below the rated clock, as a neighbour's power can hold it

  [[nodiscard]] double rate() const { return operations / seconds; }
};

// A loop that is ready to run, with its operands in place.
class Kernel {
 public:
  virtual ~Kernel() = default;

  // Holds a short run of the same machine code, in which every instruction changes the result,
  // against a host reference. Throws WrongResult.
  virtual void check() = 0;

  // Times `trips` trips. Throws WrongResult if a trip is missing or the units disagree.
  virtual Sample run(std::uint64_t trips) = 0;

  // Runs `trips` trips and no other arithmetic, for a counter to watch: on a CPU, on the calling
  // thread alone; on a GPU, as one launch on every SM.
  virtual void execute(std::uint64_t trips) = 0;

  // Adds to the row what was not known until the kernel was made, such as a measured size.
  virtual void describe(Row& /*row*/) const {}

  // Moves to other units of the same kind, if there are any, after a disturbed attempt.
  virtual void relocate() {}

  // The cycles from one instruction to the next that needs its result, where that is measured.
  virtual std::optional<double> latency_cycles() { return std::nullopt; }
};

// How long and how often to sample a kernel.
struct SamplingPlan {
  double sample_seconds = 0;
  int quorum = 0;        // the samples that must agree
  int max_samples = 0;   // of one attempt
  double tolerance = 0;  // how closely they must agree, as a share of their value
  int attempts = 1;
  double rest_seconds = 0;     // idle time first, so that the row before leaves no mark
  double pause_share = 0;      // of each sample, idled after it, up to rest_seconds
  double warm_up_seconds = 0;  // load before the first sample
  double sustained_sample_seconds = 0;
  // Where a neighbour can hide, a row below this share of its limit is taken to have one.
  double unshared_share = 0;
};

enum class Suite : std::uint8_t { peak, memory, sweep, blas };
constexpr auto names(Suite /*tag*/) { return std::array{"peak", "memory", "sweep", "blas"}; }

// A row before it is measured. Making one is cheap and starts nothing.
struct Benchmark {
  Row row;  // its identity and limit; `reason` is set if it cannot run here
  Suite suite = Suite::peak;
  bool ceiling = false;    // measured by default
  std::vector<Work> work;  // declared, per unit per trip
  int texture_channels = 0;
  bool emulated = false;  // the chip converts the operands, and runs FP16 products
  SamplingPlan plan;
  std::function<std::unique_ptr<Kernel>(Operands)> make;
  std::optional<std::string> bursts_only;  // why a load cannot be held here

  [[nodiscard]] bool runnable() const { return !row.reason; }
};

}  // namespace peakbench
