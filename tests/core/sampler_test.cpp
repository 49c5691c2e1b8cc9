#include "core/sampler.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "core/errors.h"
#include "core/sample_log.h"

namespace peakbench {
namespace {

// What an invented kernel does, and what was asked of it.
struct Script {
  std::function<double(const Script&)> per_cycle = [](const Script&) { return 32.0; };
  int failing_check = 0;
  int slow_runs = 0;  // at the start, which take half as long again
  double last_seconds = 0;
  int checks = 0;
  int relocations = 0;
  std::optional<Operands> operands;
};

class ScriptedKernel : public Kernel {
 public:
  explicit ScriptedKernel(Script& script) : script_(script) {}

  void check() override {
    if (++script_.checks == script_.failing_check) throw WrongResult("a wrong sum");
  }
  Sample run(std::uint64_t trips) override {
    const double per_cycle = script_.per_cycle(script_);
    const double seconds = static_cast<double>(trips) * (script_.slow_runs > 0 ? 1.5e-3 : 1e-3);
    script_.slow_runs = std::max(0, script_.slow_runs - 1);
    script_.last_seconds = seconds;
    return {.operations = per_cycle * 1e9 * seconds,
            .seconds = seconds,
            .clock_hz = 1e9,
            .per_cycle = per_cycle};
  }
  void execute(std::uint64_t /*trips*/) override {}
  void relocate() override { ++script_.relocations; }
  void describe(Row& row) const override {
    row.instructions = row.instructions.value_or("loop ") + std::to_string(script_.relocations);
  }

 private:
  Script& script_;
};

Benchmark scripted(Script& script, std::vector<Work> work = {{Op::fma, Type::fp64, 2}}) {
  return {.row = {.id = "fma.fp64.avx512", .limit_per_cycle = 32},
          .work = std::move(work),
          .plan = {.sample_seconds = 1,
                   .quorum = 3,
                   .max_samples = 6,
                   .tolerance = 0.003,
                   .attempts = 3},
          .make = [&script](Operands operands) {
            script.operands = operands;
            return std::make_unique<ScriptedKernel>(script);
          }};
}

TEST(Sampler, AWrongResultFailsTheRowAndShowsNoRate) {
  Script script{.failing_check = 1};
  const Row row = measure_burst(scripted(script), Operands::random);
  EXPECT_EQ(row.status, Status::failed);
  EXPECT_EQ(row.reason, "a wrong sum");
  EXPECT_FALSE(row.rate);
}

TEST(Sampler, AnImpossibleRateFailsOnlyIfTheRetryShowsItToo) {
  Script once{
      .per_cycle = [](const Script& script) { return script.relocations == 0 ? 40.0 : 32.0; }};
  EXPECT_EQ(measure_burst(scripted(once), Operands::random).status, Status::ok);
  Script always{.per_cycle = [](const Script&) { return 40.0; }};
  const Row row = measure_burst(scripted(always), Operands::random);
  EXPECT_EQ(row.status, Status::failed);
  EXPECT_FALSE(row.rate);
}

TEST(Sampler, RetriesOfADisturbedRowAreBounded) {
  Script script{.per_cycle = [turn = 0](const Script&) mutable { return 10.0 + (++turn % 11); }};
  const Row row = measure_burst(scripted(script), Operands::random);
  EXPECT_EQ(row.status, Status::disturbed);
  EXPECT_EQ(script.relocations, 2);
  EXPECT_EQ(row.instructions, "loop 2");
  EXPECT_DOUBLE_EQ(*row.rate, 20e9);
}

TEST(Sampler, SamplesRegainTheirLengthAfterASlowStart) {
  Script script{.slow_runs = 2};
  Benchmark benchmark = scripted(script);
  benchmark.plan.sample_seconds = 16e-3;
  benchmark.plan.warm_up_seconds = 0.2;
  measure_burst(benchmark, Operands::random);
  EXPECT_NEAR(script.last_seconds, 16e-3, 1.5e-3);
}

TEST(Sampler, SomethingMissingSkipsTheRowWithItsReason) {
  Script script;
  Benchmark benchmark = scripted(script);
  benchmark.make = [](Operands) -> std::unique_ptr<Kernel> { throw Unavailable("no memory"); };
  const Row row = measure_burst(benchmark, Operands::random);
  EXPECT_EQ(row.status, Status::skipped);
  EXPECT_EQ(row.reason, "no memory");
}

TEST(Sampler, ADivideIsNeverRunOnZerosAndItsRowSaysSo) {
  Script script;
  EXPECT_EQ(measure_burst(scripted(script), Operands::zero).operands, Operands::zero);
  EXPECT_EQ(measure_burst(scripted(script, {{Op::div, Type::fp64, 1}}), Operands::zero).operands,
            Operands::random);
  EXPECT_EQ(script.operands, Operands::random);
}

TEST(Sampler, AMixIsSplitIntoItsParts) {
  Script script;
  const Row row = measure_burst(
      scripted(script, {{Op::fma, Type::fp32, 6}, {Op::add, Type::int32, 2}}), Operands::random);
  ASSERT_EQ(row.parts.size(), 2U);
  EXPECT_DOUBLE_EQ(row.parts[0].rate, 24e9);
  EXPECT_EQ(row.parts[1].unit, "OP/s");
}

TEST(Sampler, ASustainedRowKeepsItsHistoryAndItsSensors) {
  Script script;
  const Row row = measure_sustained(scripted(script), Operands::random, 0.4, [] {
    return Telemetry{.power_w = 100, .throttle = {"power_cap"}};
  });
  EXPECT_EQ(row.regime, Regime::sustained);
  ASSERT_TRUE(row.sustained);
  EXPECT_GE(row.sustained->trace.back().seconds, 0.4);
  EXPECT_EQ(row.sustained->sensors.throttle, std::vector<std::string>{"power_cap"});
  EXPECT_NEAR(row.sustained->rate_per_watt.value_or(0), 32e7, 1e3);
}

TEST(SampleLog, ALongLoadIsThinnedEvenlyAndItsRateStaysExact) {
  SampleLog log;
  for (int i = 0; i < 100'001; ++i) log.add({.operations = 1.0 * i, .seconds = 1});
  EXPECT_EQ(log.rate(), 50'000);
  ASSERT_EQ(log.kept().size(), 3126U);
  for (std::size_t i = 0; i < log.kept().size(); ++i) ASSERT_EQ(log.kept()[i].operations, 32 * i);
}

TEST(Sampler, ADeviceThatComputesWronglyWhenHotFails) {
  Script script{.failing_check = 2};
  EXPECT_EQ(measure_sustained(scripted(script), Operands::random, 0.01, [] { return Telemetry{}; })
                .status,
            Status::failed);
}

}  // namespace
}  // namespace peakbench
