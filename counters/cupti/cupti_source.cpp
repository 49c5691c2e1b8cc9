// A GPU's counters as a source.
#include <cuda_runtime_api.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "counters/cupti/metric_rules.h"
#include "counters/cupti/trip_reader.h"
#include "counters/source.h"

namespace peakbench::counters {
namespace cupti {
namespace {

// The integer and branch counts of a kernel's closing atomics vary from launch to launch. Over this
// many trips they come to a few parts in a million at most.
constexpr std::uint64_t many_trips = 16;

constexpr int loop_integer_instructions = 1;  // the add whose carry ends the loop

class CuptiSource : public Source {
 public:
  explicit CuptiSource(int device)
      : chip_(current_chip(device)),
        available_(chip_.counters()),
        calibration_(calibrate_opcodes(chip_)) {}

  [[nodiscard]] std::string_view name() const override { return "cupti"; }
  [[nodiscard]] double tolerance() const override { return hardware_tolerance; }

  std::vector<Count> count(const Benchmark& benchmark, Kernel& kernel) override {
    std::vector<Rule> rules;
    std::set<std::string> counters;
    for (const Work& work : benchmark.work) {
      const bool emulated = benchmark.emulated;
      Rule& rule =
          rules.emplace_back(rule_for(work.op, emulated ? Type::fp16 : work.type, available_));
      if (emulated) rule.note = "run as FP16";
      counters.insert(rule.counters.begin(), rule.counters.end());
      if (rule.counts_loop) counters.insert(branch_counter);
    }
    const std::uint64_t trips = counters.contains(branch_counter) ? many_trips : few_trips;
    const Readings readings =
        TripReader(chip_, {counters.begin(), counters.end()}).read(loop_of(kernel), trips);
    std::vector<Count> counts;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      const Work& work = benchmark.work[i];
      counts.push_back(apply(rules[i], work, readings));
      counts.back().declared = work.operations * benchmark.row.units * static_cast<double>(trips);
    }
    return counts;
  }

 private:
  [[nodiscard]] Count apply(const Rule& rule, const Work& work, const Readings& readings) const {
    Count count{.what = label(work), .counter = fmt::format("{}", fmt::join(rule.counters, " + "))};
    for (const std::string& counter : rule.counters) count.raw += readings.at(counter);
    const bool fused = multiplies_and_adds(work.op) && rule.unit == CountUnit::thread_instruction;
    const double weight = fused ? calibration_.fma_weight : 1;
    const double loop =
        rule.counts_loop ? loop_integer_instructions * readings.at(branch_counter) : 0;
    count.corrected = (count.raw - loop) * rule.lanes * weight / rule.counts_each;
    count.correction = trimmed(fmt::format("{}{}{}", rule.counts_loop ? "-loop " : "",
                                           describe_correction(rule.lanes, weight), rule.note));
    return count;
  }

  Chip chip_;
  std::set<std::string> available_;
  Calibration calibration_;
};

}  // namespace
}  // namespace cupti

std::unique_ptr<Source> open_cupti() {
  int device = 0;
  if (const cudaError_t error = cudaGetDevice(&device); error != cudaSuccess) {
    throw Unavailable(cudaGetErrorString(error));
  }
  return std::make_unique<cupti::CuptiSource>(device);
}

}  // namespace peakbench::counters
