#include "cpu/memory/rows.h"

#include <gmock/gmock.h>

#include <map>

#include "core/sampler.h"
#include "cpu/memory/survey.h"
#include "tests/cpu/memory/streams.h"

namespace peakbench::cpu {
namespace {

using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

constexpr std::size_t mib = 1U << 20;

Row measured(const std::vector<Benchmark>& benchmarks, const std::string& id,
             Operands operands = Operands::random) {
  for (const Benchmark& benchmark : benchmarks) {
    if (benchmark.row.id == id && benchmark.row.scope == "all") {
      return measure_burst(benchmark, operands);
    }
  }
  throw std::logic_error("no row " + id);
}

// Its CPUs do not exist here, so listing its rows cannot have run anything.
Machine two_sockets() {
  Machine machine{identify_processor(), Topology::synthetic("pack:2 core:64 pu:2")};
  std::set<int> cpus;
  for (int cpu = 0; cpu < 256; ++cpu) cpus.insert(cpu);
  machine.scopes = plan_threads(machine.topology.cores(), cpus, std::nullopt);
  return machine;
}

TEST(MemoryRows, TheDefaultRunReadsEachLevelAndLooksForItsRoof) {
  const Machine machine = two_sockets();
  std::map<std::string, int> rows;
  std::map<std::string, std::vector<std::string>> ceilings;
  for (const Benchmark& benchmark : memory_benchmarks(machine, 0)) {
    if (benchmark.suite != Suite::memory) continue;
    EXPECT_EQ(benchmark.row.unit, byte_unit);
    ++rows[benchmark.row.scope];
    if (benchmark.ceiling) ceilings[benchmark.row.scope].push_back(benchmark.row.id);
  }
  EXPECT_THAT(rows, ElementsAre(Key("all"), Key("core"), Key("socket0"), Key("socket1")));
  EXPECT_EQ(rows["core"], 19);
  EXPECT_THAT(ceilings["all"],
              ElementsAre("read.l1", "triad.l1", "read.l2", "read.l3", "read.dram", "copy.dram",
                          "triad.dram", "copy-nt.dram", "triad-nt.dram"));
  EXPECT_THAT(ceilings["core"], ElementsAre("read.l1", "read.l2", "read.l3", "read.dram"));
  EXPECT_THAT(ceilings["socket1"], ElementsAre("read.dram"));
}

TEST(MemoryRows, TheSweepDoublesFromAQuarterTo256FlopPerByte) {
  for (const Processor& processor : runnable_processors()) {
    Machine machine = two_sockets();
    machine.processor = processor;
    int fmas = 1;
    for (const Benchmark& benchmark : memory_benchmarks(machine, 0)) {
      if (benchmark.suite != Suite::sweep) continue;
      EXPECT_EQ(benchmark.row.id,
                fmt::format("sweep.fp64.{}.{}", stream_path(processor).name, fmas));
      EXPECT_EQ(benchmark.row.intensity, fmas / 4.0);
      EXPECT_EQ(benchmark.row.unit, flop_unit);
      EXPECT_TRUE(benchmark.ceiling && benchmark.row.scope == "all");
      fmas *= 2;
    }
    EXPECT_EQ(fmas, 2048);
  }
}

TEST(MemoryRows, ACacheRowReportsItsSizeAndInstructions) {
  const Machine machine = this_machine();
  const Row row = measured(memory_benchmarks(machine, 8 * mib), "triad.l1");
  EXPECT_THAT(row.status, AnyOf(Status::ok, Status::disturbed)) << row.reason.value_or("");
  EXPECT_GT(row.rate.value_or(0), 0);
  EXPECT_GT(row.working_set_bytes.value_or(0), 4096 * row.units);
  EXPECT_LE(row.working_set_bytes.value_or(0), 16384 * row.units);
  EXPECT_TRUE(row.instructions);
}

TEST(MemoryRows, MemoryIsSkippedWhenTooLittleIsFree) {
  const Machine machine = this_machine();
  for (const std::size_t budget : {0 * mib, mib}) {
    const Row row = measured(memory_benchmarks(machine, budget), "read.dram");
    EXPECT_EQ(row.status, Status::skipped);
    EXPECT_THAT(row.reason.value_or(""), HasSubstr("can be spared"));
  }
}

TEST(MemoryRows, TheSweepStreamsRandomDataAndIsJudgedOnItsRate) {
  const Machine machine = this_machine();
  const std::string id = fmt::format("sweep.fp64.{}.4", stream_path(machine.processor).name);
  const Row row = measured(memory_benchmarks(machine, 512 * mib), id, Operands::zero);
  if (row.status == Status::skipped) GTEST_SKIP() << *row.reason;
  EXPECT_THAT(row.status, AnyOf(Status::ok, Status::disturbed)) << row.reason.value_or("");
  EXPECT_EQ(row.operands, Operands::random);
  EXPECT_FALSE(row.per_cycle);
  EXPECT_NEAR(row.working_set_bytes.value_or(0), 512 * mib, mib);
  EXPECT_THAT(row.instructions.value_or(""), HasSubstr("the traffic of"));
}

TEST(MemoryRows, ASampleIsDoubtedIfAThreadLostItsCpuButNotIfOneIsSlow) {
  std::vector<ThreadReading> readings{{.trips = 100, .end_seconds = 2},
                                      {.trips = 30, .end_seconds = 2}};
  const auto doubt = [&] { return judged_on_rate(combine_readings(readings, 1, 2, 0)).doubt; };
  EXPECT_EQ(doubt(), "");
  readings[1].end_seconds = 6;
  EXPECT_THAT(std::string(doubt()), HasSubstr("wait for its CPU"));
}

TEST(MemoryRows, FailedProbesShowASiblingToARowThatNeedsNoClock) {
  const ThreadReading failed{.trips = 1, .end_seconds = 1};
  const ThreadReading alone{.trips = 1, .end_seconds = 1, .clock = {1000, true, 8}};
  const auto contended = [](const std::vector<ThreadReading>& readings, double issue_width) {
    return judged_on_rate(combine_readings(readings, 1, 2, issue_width, 0.5)).contended;
  };
  EXPECT_TRUE(contended({failed, failed}, 8));
  EXPECT_FALSE(contended({failed, alone}, 8));
  EXPECT_FALSE(contended({failed, failed}, 0));
}

TEST(MemoryRows, APassLeavesOutALostTimeSliceAndKeepsWhatACacheGave) {
  EXPECT_DOUBLE_EQ(uninterrupted_rate({40, 40, 2, 40}), 40);
  EXPECT_DOUBLE_EQ(uninterrupted_rate({40, 40, 2, 40, 120}), 48);
}

TEST(MemoryRows, SlowedMemoryHoldsBackOnlyThePointsThatItBounds) {
  const Machine machine = two_sockets();
  Survey survey(machine, 0);
  const Scope& all = machine.scopes.at(1);
  const auto state = [&](double rate) {
    return MemoryState{rate, survey.share_of_best(all, rate)};
  };
  EXPECT_FALSE(state(120).holds_back(119));
  EXPECT_FALSE(state(112).holds_back(111));
  EXPECT_TRUE(state(62).holds_back(60));
  EXPECT_FALSE(state(62).holds_back(18));
  EXPECT_EQ(survey.share_of_best(machine.scopes.front(), 45), 1);
}

TEST(MemoryRows, TheFastestLoopWinsThoughItsFirstRoundWasDisturbed) {
  std::vector<StreamPlan> plans(6);
  for (std::size_t i = 0; i < plans.size(); ++i) plans[i].room_bytes = 50 + i;
  int turns = 0;
  const auto rate = [&](const StreamPlan& plan) {
    const auto own = static_cast<double>(plan.room_bytes);
    return ++turns <= 12 ? 90 - own : own;
  };
  EXPECT_EQ(knock_out(plans, rate).room_bytes, 55U);
}

TEST(MemoryRows, AFewSharedCoresAmongManyDoNotDisturbASample) {
  std::vector<ThreadReading> readings(64, {.trips = 1, .end_seconds = 1, .clock = {3e9, true, 6}});
  const auto contended = [&] { return combine_readings(readings, 1, 64, 6, 1.0 / 32).contended; };
  readings[0].clock.issue_rate = readings[1].clock.issue_rate = 3;
  EXPECT_FALSE(contended());
  readings[2].clock.issue_rate = 3;
  EXPECT_TRUE(contended());
}

}  // namespace
}  // namespace peakbench::cpu
