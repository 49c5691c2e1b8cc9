// Verdicts on a card whose clock is lower than its claims assume.
#include <random>

#include "tests/results/verdicts.h"

namespace peakbench::results {
namespace {

using invented::checked;
using invented::healthy_h100;
using invented::set_clock;
using invented::with_rows;

DeviceRecord with_sensors(const Telemetry& sensors) {
  return with_rows(healthy_h100(), [&](Row& one) {
    if (one.sustained) one.sustained->sensors = sensors;
  });
}

TEST(Verdict, AHealthyCardPassesHoweverItsBurstsDroop) {
  std::mt19937 random(4);
  std::uniform_real_distribution<double> burst_hz(1.55e9, 2.07e9);
  for (int trial = 0; trial < 30; ++trial) {
    const auto run = checked({with_rows(healthy_h100(), [&](Row& one) {
      if (one.regime == Regime::burst) set_clock(one, burst_hz(random));
    })});
    EXPECT_EQ(outcome(run), ExitCode::done) << "trial " << trial;
  }
}

TEST(Verdict, ABurstIsNotMetWhereAnotherTensorRowLosesItsClock) {
  expect_verdict(checked({healthy_h100()}), "FP16 tensor", Verdict::conditional, "BF16 tensor");
}

TEST(Verdict, AStuckClockIsShortEvenIfThePowerLimitIsBlamed) {
  const auto stuck = with_rows(healthy_h100(), [](Row& one) { set_clock(one, 0.9e9); });
  expect_short(stuck, "FP32 FMA", "clock is 900 MHz");
  expect_short(stuck, "BF16 tensor", "even in a burst");
}

TEST(Verdict, AClockLockedALittleLowIsShortWherePowerIsToSpare) {
  expect_short(
      with_rows(healthy_h100(),
                [](Row& one) { set_clock(one, std::min(one.clock_hz.value_or(0), 1.7e9)); }),
      "FP32 FMA", "power is below its limit");
}

TEST(Verdict, ACollapseUnderLoadIsNotExcusedByThePowerLimit) {
  expect_short(with_rows(healthy_h100(),
                         [](Row& one) {
                           if (one.sustained) set_clock(one, 0.345e9);
                         }),
               "BF16 tensor", "lower than any default power limit");
}

DeviceRecord with_load(const std::string& id, double clock_hz, const Telemetry& sensors) {
  return with_rows(healthy_h100(), [&](Row& one) {
    if (one.id != id || !one.sustained) return;
    set_clock(one, clock_hz);
    one.sustained->sensors = sensors;
    one.sustained->trace = {{.seconds = 0.1, .sensors = {700, 60, {"power_cap"}}}};
  });
}

TEST(Verdict, AnotherRowAtThePowerLimitVouchesOnlyForASmallLossOfClock) {
  expect_short(with_load("fma.fp32.cuda", 1.5e9, {600, 60, {}}), "FP32 FMA", "below its limit");
  expect_verdict(checked({with_load("fma.fp32.cuda", 1.85e9, {600, 60, {}})}), "FP32 FMA",
                 Verdict::conditional, "needs a burst");
}

TEST(Verdict, APowerCapFarBelowTheLimitIsNoExcuse) {
  expect_short(with_load("mma.bf16.wgmma", 1.3e9, {300, 60, {"power_cap"}}), "BF16 tensor",
               "below its limit");
}

TEST(Verdict, OnlyACardWithLittlePowerMayLoseHalfOfItsClock) {
  DeviceRecord card = with_load("mma.bf16.wgmma", 0.9e9, {698, 60, {"power_cap"}});
  expect_short(card, "BF16 tensor", "lower than any default power limit");
  card.power_limit_w = card.default_power_limit_w = 350;
  expect_verdict(checked({card}), "BF16 tensor", Verdict::conditional, "900 MHz");
}

TEST(Verdict, ALoadTooShortForTheSensorsCannotBeJudged) {
  const auto brief = with_rows(with_sensors({120, 40, {}}), [](Row& one) {
    if (one.sustained) one.sustained->seconds = 0.05;
  });
  expect_verdict(checked({brief}), "BF16 tensor", Verdict::inconclusive, "too short");
}

TEST(Verdict, ThermalSlowdownIsShort) {
  expect_short(with_sensors({500, 91, {"power_cap", "thermal"}}), "BF16 tensor",
               "thermal slowdown at 91 C");
}

TEST(Verdict, ALoweredPowerLimitIsShort) {
  DeviceRecord capped = healthy_h100();
  capped.power_limit_w = 500;
  expect_short(capped, "BF16 tensor", "lowered to 500 W from 700 W");
}

TEST(Verdict, WithoutSensorsAFallingClockCannotBeJudged) {
  const auto run = checked({with_sensors({})});
  expect_verdict(run, "BF16 tensor", Verdict::inconclusive, "no sensor");
  EXPECT_EQ(outcome(run), ExitCode::could_not_tell);
}

TEST(Verdict, ACardWellBehindLikeCardsIsShort) {
  const auto laggard = with_rows(healthy_h100(), [](Row& one) {
    if (one.id == "mma.bf16.wgmma" && one.sustained) set_clock(one, 1.25e9);
  });
  const auto run = checked({healthy_h100(), healthy_h100(), laggard});
  expect_verdict(run, "BF16 tensor", Verdict::conditional, "");
  expect_verdict(run, "BF16 tensor", Verdict::falls_short, "15% behind like cards", 2);
}

// A check's load, which is shorter than two swings, ends in a trough of the power controller's
// swing.
void end_in_a_trough(Row& one) {
  if (one.id != "mma.bf16.wgmma" || !one.sustained) return;
  one.sustained->seconds = 1.25;
  for (int tenth = 1; tenth <= 12; ++tenth) {
    one.sustained->trace.push_back({tenth / 10.0, *one.rate * (tenth < 7 ? 1.05 : 0.89)});
  }
  *one.rate *= 0.89;
}

TEST(Verdict, ATroughOfThePowerControllerIsNeitherIdleTimeNorLag) {
  const auto run =
      checked({with_rows(healthy_h100(), end_in_a_trough), healthy_h100(), healthy_h100()});
  expect_verdict(run, "BF16 tensor", Verdict::conditional, "needs a burst");
}

}  // namespace
}  // namespace peakbench::results
