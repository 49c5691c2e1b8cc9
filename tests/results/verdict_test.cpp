#include <gmock/gmock.h>

#include <random>

#include "results/check/gap.h"
#include "results/outcome.h"
#include "specs/claims_match.h"
#include "tests/results/healthy_h100.h"
#include "tests/results/verdicts.h"

namespace peakbench::results {
namespace {

using invented::checked;
using invented::claim_in;
using invented::healthy_h100;
using invented::row;
using invented::with_rows;

TEST(Verdict, AHealthyH100PassesAndSaysWhatEachFigureNeeds) {
  const auto run = checked({healthy_h100()});
  expect_verdict(run, "FP32 FMA", Verdict::met, "");
  expect_verdict(run, "Memory read", Verdict::met, "");
  expect_verdict(run, "BF16 tensor", Verdict::conditional, "needs a burst.");
  expect_verdict(run, "BF16 tensor", Verdict::conditional, "795 TFLOP/s at 1.47 GHz");
  expect_verdict(run, "BF16 tensor, sparse", Verdict::conditional, "on zeros");
  EXPECT_EQ(outcome(run), ExitCode::done);
}

TEST(Verdict, AThirdOfTheRateIsShortOnThePerCycleRate) {
  const auto slow = with_rows(healthy_h100(), [](Row& one) { invented::slow_down(one, 1. / 3); });
  expect_short(slow, "BF16 tensor", "per-cycle rate is 1365 of 4096 per SM (33%)");
  expect_short(slow, "Memory read", "32% of the claim");
}

TEST(Verdict, IdleTimeIsNamedAsSuch) {
  expect_short(with_rows(healthy_h100(), [](Row& one) { *one.rate /= 2; }), "FP32 FMA",
               "busy only 50%");
}

TEST(Verdict, TheConclusionNamesTheShortCards) {
  DeviceRecord first = invented::with_sms(healthy_h100(), 130);
  DeviceRecord second = first;
  first.id = "gpu1";
  first.uuid = "GPU-ab12";
  second.id = "gpu2";
  EXPECT_THAT(checked({healthy_h100(), first, second}).check->reason,
              testing::ContainsRegex("gpu1 .GPU-ab12. is short of .*130 of 132.*Also short: gpu2"));
}

TEST(Verdict, MissingSmsAreShortEvenWithinTheTolerance) {
  expect_short(invented::with_sms(healthy_h100(), 130), "FP32 FMA", "130 of 132 SMs");
}

TEST(Verdict, AWrongResultIsShort) {
  DeviceRecord faulty = healthy_h100();
  faulty.rows.back() = invented::with_status(faulty.rows.back(), Status::failed, "SM 7 differs");
  expect_short(faulty, "BF16 tensor, sparse", "SM 7 differs");
}

TEST(Verdict, DenseResultRefusesSparseClaim) {
  const auto run = checked({invented::h100({row("mma.bf16.wgmma", 132, 4096, 1.83e9)})});
  expect_verdict(run, "BF16 tensor", Verdict::met, "In a burst");
  expect_verdict(run, "BF16 tensor, sparse", Verdict::inconclusive, "No row measures it");
}

TEST(Verdict, ALowerBoundIsNeverHeldAgainstAClaim) {
  Row bound = row("mma.bf16.sync", 132, 2000, 1.83e9);
  bound.lower_bound = true;
  const auto run = checked({invented::h100({row("fma.fp32.cuda", 132, 256, 1.98e9), bound})});
  expect_verdict(run, "BF16 tensor", Verdict::inconclusive, "lower bound");
  EXPECT_EQ(outcome(run), ExitCode::done);
}

TEST(Verdict, ADisturbedCardIsNeitherPassedNorFailed) {
  const auto run = checked({with_rows(healthy_h100(), [](Row& one) {
    if (one.id != "fma.fp32.cuda") return;
    invented::slow_down(one, 0.5);
    one = invented::with_status(one, Status::disturbed, "another process");
  })});
  expect_verdict(run, "FP32 FMA", Verdict::inconclusive, "another process");
  EXPECT_EQ(outcome(run), ExitCode::could_not_tell);
}

TEST(Verdict, AMigSliceIsHeldAgainstItsOwnShare) {
  DeviceRecord slice = invented::with_sms(healthy_h100(), 16);
  slice.mig = true;
  const auto run = checked({slice});
  expect_verdict(run, "FP32 FMA", Verdict::met, "");
  EXPECT_DOUBLE_EQ(*claim_in(run, "FP32 FMA").rate, 66.9e12 * 16 / 132);
  EXPECT_EQ(outcome(run), ExitCode::done);
}

TEST(Verdict, MemoryIsMetAt85PercentOfThePins) {
  const auto at = [](double share) {
    return checked({invented::h100({invented::memory_row("read.dram", 132, 3352e9 * share)})});
  };
  expect_verdict(at(0.86), "Memory read", Verdict::met, "");
  expect_verdict(at(0.84), "Memory read", Verdict::falls_short, "84%");
}

TEST(Verdict, TheToleranceMovesTheLine) {
  const auto gpu = invented::h100({row("fma.fp32.cuda", 132, 256, 1.98e9 * 0.92)});
  EXPECT_EQ(outcome(checked({gpu})), ExitCode::failed);
  EXPECT_EQ(outcome(checked({gpu}, {.tolerance = 0.1})), ExitCode::done);
}

DeviceRecord half_rate_cpu(bool virtualized) {
  DeviceRecord cpu = invented::cpu({row("fma.fp64.avx512", 2, 32, 3e9)});
  invented::slow_down(cpu.rows.front(), 0.5);
  cpu.virtualized = virtualized;
  return cpu;
}

TEST(Verdict, AMaskedCpuIsHeldToItsPerCycleLimit) {
  expect_short(half_rate_cpu(false), "FP64 FMA", "16.00 of 32 per core");
  EXPECT_EQ(outcome(checked({invented::cpu({row("fma.fp64.avx512", 2, 32, 1e9)})})),
            ExitCode::done);
}

TEST(Verdict, ASharedVirtualMachineIsNotCalledFaulty) {
  EXPECT_EQ(outcome(checked({half_rate_cpu(true)})), ExitCode::could_not_tell);
  EXPECT_EQ(outcome(checked({half_rate_cpu(true), healthy_h100()})), ExitCode::done);
}

TEST(Verdict, OnlyANominalBaseClockMayBeMissed) {
  const auto server = [](const char* brand, int cores, double limit, double clock_hz) {
    return DeviceRecord{.id = "cpu",
                        .name = brand,
                        .units = cores,
                        .rows = {row("fma.fp64.avx512", cores, limit, clock_hz)}};
  };
  const char* xeon = "Intel(R) Xeon(R) Platinum 8180 CPU @ 2.50GHz";
  EXPECT_EQ(outcome(checked({server(xeon, 28, 32, 1.7e9)})), ExitCode::done);
  expect_short(server(xeon, 28, 32, 0.8e9), "FP64 FMA", "clock is 800 MHz");
  expect_short(server("AMD EPYC 9654 96-Core Processor", 96, 16, 1.7e9), "FP64 FMA", "clock");
}

TEST(Verdict, AnUnknownGpuLeavesNothingToCheckWhateverTheCpuDoes) {
  DeviceRecord unknown = healthy_h100();
  unknown.name = "NVIDIA H100";
  unknown.pci_id = "10DE:2339";
  const auto run = checked({invented::cpu({row("fma.fp64.avx", 2, 16, 3e9)}), unknown});
  EXPECT_TRUE(run.devices[1].claims.empty());
  EXPECT_EQ(outcome(run), ExitCode::could_not_tell);
}

TEST(Verdict, APartialRunOrAnUnmeasuredGpuNeverPasses) {
  auto partial = invented::run_of({healthy_h100()});
  auto warned = partial;
  partial.partial = true;
  warned.warnings = {"a GPU was not measured"};
  for (const auto& run : {std::ref(partial), std::ref(warned)}) {
    check(run, {});
    EXPECT_EQ(outcome(run), ExitCode::could_not_tell);
  }
}

TEST(Gap, TheFactorsMultiplyToTheShare) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> share(0.2, 1.1);
  for (const Claim& claim : specs::claims_for(healthy_h100())) {
    if (!claim.per_cycle) continue;
    Row measured = row("fma.fp32.cuda", static_cast<int>(132 * share(random)),
                       *claim.per_cycle * share(random), 2e9 * share(random));
    *measured.rate *= share(random);
    const Factors factors = *factors_of(claim, measured);
    EXPECT_NEAR(factors.units * factors.issue() * factors.clock, *share_of(claim, measured), 1e-12);
  }
}

}  // namespace
}  // namespace peakbench::results
