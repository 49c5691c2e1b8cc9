#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

#include "cpu/clock_probe.h"
#include "cpu/peak_rows.h"
#include "cpu/timed_team.h"
#include "tests/cpu/machines/machines.h"

namespace peakbench::cpu {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Pair;

class CoreKinds : public FakeSystem {
 public:
  // Each cluster's cores get its main ID register.
  [[nodiscard]] Machine arm(const std::vector<std::pair<Cluster, std::uint64_t>>& parts) const {
    std::vector<Cluster> clusters;
    int cpu = 0;
    for (const auto& [cluster, midr] : parts) {
      clusters.push_back(cluster);
      for (int core = 0; core < cluster.cores; ++core) {
        put(fmt::format("sys/devices/system/cpu/cpu{}/regs/identification/midr_el1", cpu++),
            fmt::format("{:#018x}", midr));
      }
    }
    Processor processor = intel(0);
    processor.features.erase("AVX");
    processor.id = specs::arm_id(parts.front().second);
    return machine(processor, chip(clusters));
  }
};

// The highest FP64 FMA limit of each scope, or 0.
std::map<std::string, double> fma_limits(const Machine& machine) {
  std::map<std::string, double> limits;
  for (const Benchmark& benchmark : peak_benchmarks(machine)) {
    if (!benchmark.row.id.starts_with("fma.fp64.")) continue;
    double& limit = limits[benchmark.row.scope];
    limit = std::max(limit, benchmark.row.limit_per_cycle.value_or(0));
  }
  return limits;
}

TEST_F(CoreKinds, EachKindHasItsOwnRowsAndLimits) {
  const Machine hybrid = machine(intel(0xB7), raptor_lake());
  EXPECT_THAT(
      plan_lines(hybrid),
      ElementsAre("core 1/1 [0] Golden Cove", "all 24/24 [0-16:2,17-31] Golden Cove + Gracemont",
                  "p-cores 8/8 [0-14:2] Golden Cove", "e-core 1/1 [16] Gracemont",
                  "e-cores 16/16 [16-31] Gracemont", "smt 24/32 [0-31] Golden Cove + Gracemont"));
  EXPECT_THAT(fma_limits(hybrid), IsSupersetOf({Pair("e-cores", 8), Pair("all", 0)}));
  EXPECT_EQ(hybrid.issue_width(CoreKind::mixed), 5);
}

TEST_F(CoreKinds, TheTotalIsTheSumOfUnequalCores) {
  const Sample total =
      combine_readings({{0, 100, 0, 1, {5e9, true, 6}}, {16, 40, 0, 1, {4e9, true, 5}}}, 8e8, 2, 5);
  EXPECT_EQ(total.rate(), (16 * 5e9) + (8 * 4e9));
  EXPECT_FALSE(total.contended);
}

TEST_F(CoreKinds, SmallCoresAloneAreHeldToTheirOwnLimit) {
  EXPECT_THAT(plan_lines(machine(intel(0xB7), raptor_lake(), "16-19")),
              ElementsAre("core 1/1 [16] Gracemont", "all 4/4 [16-19] Gracemont"));
}

TEST_F(CoreKinds, FavouredCoresAreNoKindOfTheirOwn) {
  EXPECT_THAT(plan_lines(machine(intel(0xA5), chip({{6, 1, "", 0}, {2, 1, "", 1}}))),
              ElementsAre("core 1/1 [6] Skylake", "all 8/8 [0-7] Skylake"));
}

TEST_F(CoreKinds, ArrowLakeHasThreeAndLunarLakeTwo) {
  const Machine arrow = machine(
      intel(0xC5),
      chip({{6, 1, "IntelCore", 2}, {8, 1, "IntelAtom", 1}, {2, 1, "IntelAtom", 0, false}}));
  EXPECT_THAT(plan_lines(arrow),
              IsSupersetOf({"e-cores 8/8 [6-13] Skymont", "lp-cores 2/2 [14-15] Crestmont"}));
  EXPECT_THAT(fma_limits(arrow), IsSupersetOf({Pair("e-core", 16), Pair("lp-core", 8)}));
  EXPECT_EQ(describe_machine(arrow).architecture, "Lion Cove + Skymont + Crestmont");

  const Topology lunar = chip({{4, 1, "IntelCore", 1}, {4, 1, "IntelAtom", 0, false}});
  EXPECT_THAT(plan_lines(machine(intel(0xBD), lunar)), Contains("e-cores 4/4 [4-7] Skymont"));
}

TEST_F(CoreKinds, ArmCoresDifferByTheirIdRegisters) {
  const Machine m1 = arm({{{4, 1, "", 0}, 0x611F0221}, {{4, 1, "", 1}, 0x611F0231}});
  EXPECT_THAT(plan_lines(m1),
              IsSupersetOf({"core 1/1 [4] Firestorm", "e-cores 4/4 [0-3] Icestorm"}));
  EXPECT_THAT(fma_limits(m1), IsSupersetOf({Pair("p-cores", 16), Pair("e-cores", 8)}));
}

TEST_F(CoreKinds, ThreeUnknownArmDesignsAreKeptApartAndNamed) {
  const Machine phone =
      arm({{{4, 1, "", 0}, 0x412FD050}, {{3, 1, "", 1}, 0x411FD410}, {{1, 1, "", 2}, 0x411FD440}});
  EXPECT_THAT(plan_lines(phone),
              IsSupersetOf({"p-cores 1/1 [7] ", "m-cores 3/3 [4-6] ", "e-cores 4/4 [0-3] "}));
  EXPECT_THAT(describe_machine(phone).notes, ElementsAre(HasSubstr("implementer 0x41, part 0xd44"),
                                                         HasSubstr("0xd41"), HasSubstr("0xd05")));
}

TEST_F(CoreKinds, RevisionsOfOneArmDesignAreOneKind) {
  const Machine grace = arm({{{2, 1, "", 0}, 0x410FD4F0}, {{2, 1, "", 0}, 0x411FD4F1}});
  EXPECT_THAT(fma_limits(grace), ElementsAre(Pair("all", 16), Pair("core", 16)));
}

TEST_F(CoreKinds, NeonIsALowerBoundOnlyWhereSveHasWiderPipes) {
  for (const auto& [midr, lower] : {std::pair{0x461F0010U, true}, {0x411FD401U, false}}) {
    Machine host = arm({{{2}, midr}});
    host.processor.features.insert("wide SVE");
    EXPECT_EQ(std::ranges::any_of(peak_benchmarks(host),
                                  [](const Benchmark& one) { return one.row.lower_bound; }),
              lower);
  }
}

// How many of 200 readings pass, with a timer that ticks at 24 MHz.
int good_readings(double clock_hz, double multiply_cycles, double assumed_tick_seconds) {
  constexpr double tick = 1 / 24e6;
  std::mt19937 random(3);
  const ProbeTimer timer = [&](Probe probe, std::uint64_t trips) {
    const double each = probe == Probe::multiply_chain ? multiply_cycles : 1;
    const double cycles = each * static_cast<double>(trips * probe_instructions_per_trip);
    const double phase = static_cast<double>(random() % 1000) / 1000;
    return tick * std::floor(phase + ((30e-9 + (cycles / clock_hz)) / tick));
  };
  int good = 0;
  for (int i = 0; i < 200; ++i) {
    const ClockReading reading = read_probe_times(take_probe_times(timer, assumed_tick_seconds));
    if (reading.consistent && std::abs((reading.clock_hz / clock_hz) - 1) < 0.002) ++good;
  }
  return good;
}

TEST(ArmClockProbe, PassesItsCheckOnASlowTimerByRunningLonger) {
  EXPECT_EQ(good_readings(3.23e9, 3, 1 / 24e6), 200);
  EXPECT_EQ(good_readings(3.37e9, 2, 1 / 24e6), 200);
  EXPECT_LT(good_readings(3.37e9, 2, 10e-9), 180);
}

}  // namespace
}  // namespace peakbench::cpu
