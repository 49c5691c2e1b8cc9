#include <gtest/gtest.h>

#include "cpu/clock_probe.h"
#include "cpu/timed_team.h"

namespace peakbench::cpu {
namespace {

ChainTimes at(double clock_hz, double add_slowdown = 1) {
  return {add_slowdown / clock_hz, 3 / clock_hz};
}

TEST(ClockProbe, PrefersTheFineChainsWhenTheClockHasNotMoved) {
  const ClockReading reading = read_probe_times({at(4e9, 1.005), 1 / 32e9, at(4e9)});
  EXPECT_TRUE(reading.consistent);
  EXPECT_DOUBLE_EQ(reading.clock_hz, 4e9);
  EXPECT_DOUBLE_EQ(reading.issue_rate, 8);
}

TEST(ClockProbe, KeepsTheKernelsClockWhenTheCoreSpeedsUpAfterIt) {
  EXPECT_DOUBLE_EQ(read_probe_times({at(2.2e9), 1e-10, at(2.5e9)}).clock_hz, 2.2e9);
  EXPECT_FALSE(read_probe_times({at(2.5e9, 1.4), 1e-10, at(2.5e9)}).consistent);
}

TEST(ClockProbe, FailsItsCheckWhenTheChainsDisagree) {
  EXPECT_FALSE(read_probe_times({at(3e9, 1.02), 1e-10, at(3e9, 1.02)}).consistent);
  EXPECT_FALSE(read_probe_times({{1e-9, 1e-9}, 1e-10, {1e-9, 1e-9}}).consistent);
  EXPECT_FALSE(read_probe_times({}).consistent);
}

TEST(SharedWindow, ThreadsThatRanOneAfterTheOtherDoNotAddUp) {
  const ClockReading clock{1000, true, 8};
  const Sample together =
      combine_readings({{0, 10, 0, 1, clock}, {1, 10, 0, 1, clock}}, 3200, 2, 8);
  const Sample in_turns =
      combine_readings({{0, 10, 0, 1, clock}, {1, 10, 1, 2, clock}}, 3200, 2, 8);
  EXPECT_EQ(together.per_cycle, 32);
  EXPECT_EQ(in_turns.per_cycle, 16);
  EXPECT_FALSE(together.contended);
}

TEST(SharedWindow, ABusySiblingAndAFailedProbeAreNoticed) {
  EXPECT_TRUE(combine_readings({{0, 10, 0, 1, {1000, true, 4}}}, 1, 1, 8).contended);
  const Sample sample = combine_readings({{0, 10, 0, 1, {}}}, 1, 1, 8);
  EXPECT_FALSE(sample.doubt.empty());
  EXPECT_FALSE(sample.clock_hz);
}

}  // namespace
}  // namespace peakbench::cpu
