#include "cpu/emulator.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "core/os/stopwatch.h"
#include "cpu/arithmetic_kernel.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

// Real cores take 2 cycles at the most, or 4 beside a busy sibling.
constexpr double most_cycles_per_multiply = 8;

// The runs are so short that one of them escapes every interruption.
double least_seconds(const auto& run) {
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < 10; ++i) {
    const Stopwatch stopwatch;
    run();
    least = std::min(least, stopwatch.seconds());
  }
  return least;
}

class EmulatedKernel : public Kernel {
 public:
  explicit EmulatedKernel(std::unique_ptr<Kernel> kernel) : kernel_(std::move(kernel)) {}

  void check() override { kernel_->check(); }
  void execute(std::uint64_t trips) override { kernel_->execute(trips); }
  void describe(Row& row) const override { kernel_->describe(row); }

  Sample run(std::uint64_t trips) override {
    const Sample sample = kernel_->run(trips);
    return {.operations = sample.operations,
            .seconds = sample.seconds,
            .doubt = "this is an emulator's rate, which says nothing of any hardware"};
  }

 private:
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace

bool computes_in_software(const Processor& processor) {
  constexpr int trips = 64;
  const LoopPlan plan = plan_throughput({{find_form(processor, {Op::mul, Type::fp32}, 16)}});
  SteadyLoop multiplies(plan, encode_loop(plan, processor), Operands::random);
  const MachineCode adds(encode_probe(Probe::add_chain));
  const double cycle_seconds =
      least_seconds([&] { adds.entry<ProbeFunction>()(trips); }) / probe_instructions_per_trip;
  const double multiply_seconds =
      least_seconds([&] { multiplies.execute(trips); }) / static_cast<double>(plan.steps.size());
  return multiply_seconds > most_cycles_per_multiply * cycle_seconds;
}

void distrust_timings(Benchmark& benchmark) {
  benchmark.plan = {.sample_seconds = benchmark.plan.sample_seconds,
                    .quorum = 1,
                    .max_samples = 1,
                    .sustained_sample_seconds = benchmark.plan.sustained_sample_seconds};
  benchmark.make = [make = std::move(benchmark.make)](Operands operands) {
    return std::make_unique<EmulatedKernel>(make(operands));
  };
}

}  // namespace peakbench::cpu
