#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/errors.h"
#include "suites/measure.h"
#include "suites/selection.h"

namespace peakbench::suites {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ListedDevice : public Device {
 public:
  [[nodiscard]] DeviceRecord describe() const override { return {.id = "cpu"}; }
  [[nodiscard]] std::vector<Benchmark> benchmarks() override {
    return {{.row = {.id = "fma.fp64.avx", .scope = "core"}, .ceiling = true},
            {.row = {.id = "fma.fp64.sse"}},
            {.row = {.id = "fma.fp64.avx"}, .ceiling = true},
            {.row = {.id = "fma.fp64.avx512"}, .ceiling = true},
            {.row = {.id = "mul.fp64.avx512"}, .ceiling = true},
            {.row = {.id = "mma.int8.amx"}, .ceiling = true},
            {.row = {.id = "mma.bf16.amx"}, .ceiling = true},
            {.row = {.id = "sweep.fp64.avx512.1"}, .suite = Suite::sweep, .ceiling = true}};
  }
  [[nodiscard]] Telemetry read_sensors() override { return {}; }
  [[nodiscard]] double default_sustain_seconds() const override { return 2; }
};

// The ids of the bursts, or of the sustained rows with their durations.
std::vector<std::string> jobs(const Selection& selection, Regime regime,
                              const Conditions& conditions = {}) {
  Machine machine;
  machine.devices.push_back(std::make_unique<ListedDevice>());
  std::vector<std::string> ids;
  for (const Job& job : schedule(select(machine, selection).at(0), selection, conditions).jobs) {
    if (job.sustain_seconds.has_value() != (regime == Regime::sustained)) continue;
    ids.push_back(job.benchmark.row.id +
                  (job.sustain_seconds ? fmt::format(" {}", *job.sustain_seconds) : ""));
  }
  return ids;
}

class OldGpu : public ListedDevice {
 public:
  [[nodiscard]] DeviceRecord describe() const override { return {.id = "gpu1"}; }
};

TEST(Measure, AGpuOnWhichNoRowCanRunIsAWarning) {
  OldGpu gpu;
  peakbench::Run run;
  const Benchmark benchmark{.row = {.id = "fma.fp32.cuda", .reason = "it is too old"}};
  measure({{&gpu, {{benchmark}}}}, {}, run);
  EXPECT_THAT(run.warnings, ElementsAre("gpu1 was NOT measured: it is too old."));
}

TEST(Selection, TheDefaultIsTheCeilingsAndAllIsTheRestOfTheirSuites) {
  EXPECT_EQ(jobs({}, Regime::burst).size(), 6U);
  EXPECT_EQ(jobs({.all = true}, Regime::burst).size(), 7U);
}

TEST(Selection, AFilterPicksFromEveryRowInAnyLetterCase) {
  EXPECT_THAT(jobs({.filters = {"*.SSE", "sweep*"}}, Regime::burst),
              ElementsAre("fma.fp64.sse", "sweep.fp64.avx512.1"));
}

TEST(Selection, EachFilterMustMatchSomething) {
  EXPECT_THROW(jobs({.filters = {"fma*", "fma.fp46.*"}}, Regime::burst), BadInput);
}

TEST(Schedule, TheDefaultRunEndsWithItsMostPowerHungryCeiling) {
  EXPECT_THAT(jobs({}, Regime::sustained), ElementsAre("mma.bf16.amx 2"));
  EXPECT_THAT(jobs({.filters = {"mma*"}}, Regime::sustained), IsEmpty());
}

TEST(Schedule, SustainHoldsEachCeilingByItsWidestPathOrElseTheFilteredRows) {
  EXPECT_THAT(jobs({}, Regime::sustained, {.sustain_seconds = 60}),
              ElementsAre("fma.fp64.avx512 60", "mma.int8.amx 60", "mma.bf16.amx 60"));
  EXPECT_THAT(jobs({.filters = {"mul*", "*.avx"}}, Regime::sustained, {.sustain_seconds = 60}),
              ElementsAre("fma.fp64.avx 60", "mul.fp64.avx512 60"));
}

}  // namespace
}  // namespace peakbench::suites
