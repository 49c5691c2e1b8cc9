// Runs the real machine code on this CPU.
#include "cpu/arithmetic_kernel.h"

#include <gtest/gtest.h>

#include "core/errors.h"
#include "tests/cpu/loops.h"

namespace peakbench::cpu {
namespace {

class ArithmeticKernels : public testing::Test {
 public:
  // Runs the code of `encoded` as if it were that of `plan`.
  std::unique_ptr<ArithmeticKernel> make(const LoopPlan& plan, const LoopPlan& encoded,
                                         const Processor& processor,
                                         Operands operands = Operands::random) {
    const int cpu = *topology.allowed_cpus().begin();
    return std::make_unique<ArithmeticKernel>(plan, encode_loop(encoded, processor), operands,
                                              processor, topology,
                                              Scope{.name = "core", .cpus = {cpu}, .cores = 1}, 0);
  }

  Topology topology = Topology::of_this_machine();
  Processor host = identify_processor();
};

TEST_F(ArithmeticKernels, EveryLoopMatchesItsReferenceAndStaysSteady) {
  Processor baseline = host;
  std::erase_if(baseline.features, [](const std::string& feature) {
    return feature.starts_with("A") || feature == "FMA";
  });
  Processor sixteen_registers = host;
  std::erase_if(sixteen_registers.features,
                [](const std::string& feature) { return feature.starts_with("AVX512"); });
  for (const Processor& processor : {host, baseline, sixteen_registers}) {
    for (const LoopPlan& plan : every_loop(processor)) {
      SCOPED_TRACE(describe(plan));
      const auto kernel = make(plan, plan, processor);
      EXPECT_NO_THROW(kernel->check());
      EXPECT_EQ(kernel->run(1000).operations, 1000 * rated_operations(plan.work()));
    }
  }
}

TEST_F(ArithmeticKernels, ZerosStayZeros) {
  for (const LoopPlan& plan : every_loop(host)) {
    if (!runs_on_zeros(plan.forms.front().instruction.op)) continue;
    const Image zeros(plan.image_bytes());
    EXPECT_EQ(make_image(plan, Purpose::zero), zeros);
    EXPECT_NO_THROW(make(plan, plan, host, Operands::zero)->run(10)) << describe(plan);
  }
}

// A pair of steps cancels in a timed run, so only the check can miss it.
TEST_F(ArithmeticKernels, TheCheckCatchesAMissingPairOfSteps) {
  for (const LoopPlan& plan : every_loop(host)) {
    if (plan.forms.front().instruction.op == Op::sqrt) continue;  // its check sees single steps
    LoopPlan shortened = plan;
    for (int removed = 0; removed < 2; ++removed) {
      shortened.steps.erase(std::ranges::find(shortened.steps, plan.steps.front().acc, &Step::acc));
    }
    EXPECT_THROW(make(plan, shortened, host)->check(), WrongResult) << describe(plan);
  }
}

TEST_F(ArithmeticKernels, EveryInstructionChangesTheChecksResult) {
  for (const LoopPlan& plan : every_loop(host)) {
    const Image operands = make_image(plan, Purpose::check);
    const Image expected = reference_result(plan, operands, 1);
    EXPECT_TRUE(is_ordinary(plan, expected)) << describe(plan);
    for (const std::size_t dropped :
         {std::size_t{0}, plan.steps.size() / 2, plan.steps.size() - 1}) {
      LoopPlan shortened = plan;
      shortened.steps.erase(shortened.steps.begin() + static_cast<std::ptrdiff_t>(dropped));
      EXPECT_NE(reference_result(shortened, operands, 1), expected)
          << describe(plan) << ' ' << dropped;
    }
  }
}

TEST_F(ArithmeticKernels, ALoopThatStopsShortIsAWrongResult) {
  TimedTeam team(topology, {.cpus = {*topology.allowed_cpus().begin()}, .cores = 1}, 0);
  EXPECT_THROW(team.time(100, 1, [](std::size_t, const auto& limit) { return limit - 1; }),
               WrongResult);
}

TEST_F(ArithmeticKernels, WakingTripsComeFirstAndAreNotCounted) {
  const std::set<int> allowed = topology.allowed_cpus();
  std::vector<int> cpus(allowed.begin(), allowed.end());
  cpus.resize(std::min<std::size_t>(cpus.size(), 2));
  TimedTeam team(topology, {.cpus = cpus, .cores = static_cast<int>(cpus.size())}, 0);
  std::vector<std::vector<std::uint64_t>> calls(cpus.size());
  const auto loop = [&](std::size_t member, const auto& limit) {
    return calls[member].emplace_back(limit);
  };
  const Sample sample = team.time(100, 1, loop, 7);
  std::uint64_t last_trips = 0;
  for (const std::vector<std::uint64_t>& own : calls) {
    ASSERT_GE(own.size(), 2U);
    EXPECT_EQ(own.front(), 7U);
    EXPECT_EQ(std::ranges::count(own, 1U), std::ssize(own) - 2);
    last_trips += own.back();
  }
  EXPECT_EQ(sample.operations, last_trips);
}

}  // namespace
}  // namespace peakbench::cpu
