// The one interface behind which PAPI, CUPTI and instruction counting watch a kernel.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernel.h"

namespace peakbench::counters {

// One kind of operation, or several that a counter cannot tell apart, over the counted trips.
struct Count {
  std::string what;     // such as "fma.fp64"
  std::string counter;  // the events or metrics read
  double declared = 0;
  double raw = 0;
  std::string correction;  // in words; empty if the raw count is in operations already
  double corrected = 0;
};

class Source {
 public:
  virtual ~Source() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;

  // The share of a declared count by which a corrected one may differ from it.
  [[nodiscard]] virtual double tolerance() const = 0;

  // Executes the benchmark's kernel and counts each part of its declared work. Throws Unavailable
  // if this source cannot count that work.
  virtual std::vector<Count> count(const Benchmark& benchmark, Kernel& kernel) = 0;
};

// These throw Unavailable, with the cause and the way out.
std::unique_ptr<Source> open_papi();
std::unique_ptr<Source> open_instruction_counter();
std::unique_ptr<Source> open_cupti();  // for one GPU: the one whose kernels it is then given

// "fma.fp64".
std::string label(const Work& work);

// "×8 ×2 FMA", without any factor of 1.
std::string describe_correction(double lanes, double fma_weight);

}  // namespace peakbench::counters
