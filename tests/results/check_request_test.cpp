// What users add to a check: their own claims and what they paid for; and what is measured for it.
#include <gmock/gmock.h>

#include "core/errors.h"
#include "results/outcome.h"
#include "tests/results/healthy_h100.h"

namespace peakbench::results {
namespace {

using invented::checked;
using invented::healthy_h100;
using invented::row;
using testing::ElementsAre;
using testing::HasSubstr;

CheckRequest stating(const std::string& text) {
  return {.sheet = specs::Sheet{specs::parse_claim(text)}};
}

Claim judged(const DeviceRecord& device, const std::string& text) {
  return checked({device}, stating(text)).devices.front().claims.at(0);
}

DeviceRecord unlisted(DeviceRecord gpu) {
  gpu.name = "NVIDIA Future";
  gpu.pci_id.reset();
  return gpu;
}

TEST(StatedClaim, TwiceTheDenseLimitMustBeTheSparseFigure) {
  for (const DeviceRecord& gpu : {healthy_h100(), unlisted(healthy_h100())}) {
    const Claim claim = judged(gpu, "BFLOAT16 Tensor Core*=1,979 TFLOPS");
    EXPECT_EQ(claim.label, "BF16 tensor, sparse");
    EXPECT_THAT(claim.note.value_or(""), HasSubstr("must be the sparse one"));
    EXPECT_EQ(claim.verdict, Verdict::conditional);
  }
}

TEST(StatedClaim, ASparseFigureCalledDenseIsShortAndExplained) {
  const Claim claim = judged(healthy_h100(), "bf16 tensor dense=1979T");
  EXPECT_EQ(claim.verdict, Verdict::falls_short);
  EXPECT_THAT(claim.note.value_or(""), HasSubstr("must be the sparse one"));
}

TEST(StatedClaim, AHalfRateCardCannotPassADenseFigureOffAsSparse) {
  const auto slow = invented::with_rows(unlisted(healthy_h100()),
                                        [](Row& one) { invented::slow_down(one, 0.5); });
  const Claim claim = judged(slow, "bf16 tensor=989T");
  EXPECT_EQ(claim.label, "BF16 tensor");
  EXPECT_EQ(claim.verdict, Verdict::falls_short);
}

TEST(StatedClaim, TheFiguresSizeTellsVectorFromTensor) {
  EXPECT_EQ(judged(healthy_h100(), "bf16=134T").label, "BF16 FMA");
  EXPECT_EQ(judged(healthy_h100(), "bf16=989T").label, "BF16 tensor");
  EXPECT_EQ(judged(healthy_h100(), "fp64=67T").label, "FP64 FMA");
}

TEST(StatedClaim, AnInflatedFigureIsNotExcusedByThePowerLimit) {
  const Claim claim = judged(healthy_h100(), "bf16 tensor=1100T");
  EXPECT_EQ(claim.verdict, Verdict::falls_short);
  EXPECT_THAT(*claim.reason, HasSubstr("needs 2.03 GHz"));
}

TEST(StatedClaim, AnUnmarkedFigureFarFromTwiceTheLimitIsDense) {
  for (const char* text : {"bf16 tensor=1400T", "bf16 tensor=1700T", "bf16 tensor=2300T"}) {
    const Claim claim = judged(healthy_h100(), text);
    EXPECT_EQ(claim.label, "BF16 tensor") << text;
    EXPECT_EQ(claim.verdict, Verdict::falls_short) << text;
  }
  EXPECT_EQ(judged(healthy_h100(), "bf16 tensor*=1700T").label, "BF16 tensor, sparse");
}

TEST(StatedClaim, AnImpossibleFigureIsNotBlamedOnTheClock) {
  EXPECT_THAT(*judged(healthy_h100(), "bf16 tensor=1300T").reason,
              HasSubstr("exceeds what 132 SMs can issue: 132 x 4096 per cycle is 1071 TFLOP/s"));
  const DeviceRecord cpu = invented::cpu({row("fma.fp64.avx512", 2, 32, 0.8e9)});
  EXPECT_THAT(*judged(cpu, "fp64=2.3T").reason, HasSubstr("exceeds what 2 cores can issue"));
  EXPECT_THAT(*judged(cpu, "fp64=200G").reason, HasSubstr("clock is 800 MHz"));
}

TEST(StatedClaim, AMissInABurstQuotesTheBurstsClock) {
  EXPECT_THAT(*judged(healthy_h100(), "bf16 tensor=1100T").reason,
              testing::ContainsRegex("1.77 GHz.*even in a burst"));
}

TEST(StatedClaim, NoiseExcusesOnlyWhatAQuietMachineCouldReach) {
  DeviceRecord guest = invented::cpu({row("fma.fp64.avx512", 2, 32, 4e9)});
  guest.virtualized = true;
  invented::slow_down(guest.rows.front(), 0.6);
  EXPECT_EQ(judged(guest, "fp64=100G").verdict, Verdict::met);
  EXPECT_EQ(judged(guest, "fp64=250G").verdict, Verdict::inconclusive);
  EXPECT_EQ(judged(guest, "fp64=2.3T").verdict, Verdict::falls_short);
}

TEST(StatedClaim, APartOfACpuIsNotShortOfTheWholesFigure) {
  DeviceRecord part = invented::cpu({row("fma.fp64.avx512", 2, 32, 4e9)});
  part.units_present = 32;
  EXPECT_THAT(*judged(part, "fp64=2.3T").reason, HasSubstr("2 of 32 cores"));
}

TEST(StatedClaim, ACoreWithoutFmaIsHeldByItsMultiplyAndAdd) {
  const Claim claim = judged(invented::cpu({row("mul+add.fp64.sse", 2, 4, 2.4e9)}), "fp64=19.2G");
  EXPECT_EQ(claim.label, "FP64 MUL+ADD");
  EXPECT_EQ(claim.verdict, Verdict::met);
}

TEST(StatedClaim, OneThatCannotBeMeasuredLeavesTheCheckOpen) {
  const CheckRequest request{.sheet = specs::parse_sheet("FP32,67T\nFP4,9P", "sheet.csv")};
  EXPECT_EQ(outcome(checked({healthy_h100()}, request)), ExitCode::could_not_tell);
}

TEST(StatedClaim, BorrowsTheSustainedClockOfAnotherTensorRow) {
  EXPECT_EQ(judged(healthy_h100(), "fp16 tensor=989T").verdict, Verdict::conditional);
}

TEST(StatedClaim, IsAboutTheGpusIfThereAreAny) {
  const auto run = checked({invented::cpu({row("fma.fp32.avx", 2, 32, 3e9)}), healthy_h100()},
                           stating("fp32=67T"));
  EXPECT_TRUE(run.devices.front().claims.empty());
  EXPECT_EQ(outcome(run), ExitCode::done);
}

Expectation expecting(const std::string& order, std::vector<DeviceRecord> devices) {
  const auto run = checked(std::move(devices), {.orders = {parse_order(order)}});
  const Expectation& found = run.check->expectations.at(0);
  EXPECT_EQ(outcome(run) == ExitCode::failed, found.verdict == Verdict::falls_short);
  return found;
}

TEST(Expect, CountsTheCards) {
  EXPECT_EQ(expecting("8xh100-sxm", std::vector(8, healthy_h100())).verdict, Verdict::met);
  const Expectation seven = expecting("8 x H100 SXM", std::vector(7, healthy_h100()));
  EXPECT_EQ(seven.verdict, Verdict::falls_short);
  EXPECT_THAT(seven.reason, HasSubstr("found 7 x h100-sxm"));
  EXPECT_THAT(expecting("h100-sxm", {invented::cpu({})}).reason, HasSubstr("no GPU"));
}

TEST(Expect, RefusesThePciePartAndASlice) {
  DeviceRecord pcie = invented::h100({});
  pcie.pci_id = "10DE:2331";
  EXPECT_THAT(expecting("1xh100-sxm", {pcie}).reason, HasSubstr("found 1 x h100-pcie"));
  DeviceRecord slice = invented::with_sms(healthy_h100(), 60);
  slice.mig = true;
  EXPECT_EQ(expecting("1xh100-sxm", {slice}).verdict, Verdict::falls_short);
}

TEST(Expect, TellsACountFromAnXInAName) {
  EXPECT_EQ(parse_order("rtx4090").product->key, "rtx4090");
  EXPECT_EQ(parse_order("2xxeon-8480+").count, 2);
  for (const char* text : {"0xh100-sxm", "1.5xh100-sxm", "8xh100", "8x"}) {
    EXPECT_THROW(parse_order(text), BadInput) << text;
  }
}

std::vector<std::string> follow_ups(const DeviceRecord& device) {
  const Run run = checked({device});
  std::vector<std::string> keys;
  for (const Row& key : rows_to_measure(run, run.devices.front())) {
    keys.push_back(
        key.id + " " +
        std::string(key.regime == Regime::burst ? name(key.operands) : name(key.regime)));
  }
  return keys;
}

TEST(CheckPlan, SustainsTheFastestPathAndTriesZerosOnlyAfterAMiss) {
  EXPECT_THAT(
      follow_ups(invented::h100({row("mma.bf16.sync", 132, 2727, 1.8e9),
                                 row("mma.bf16.wgmma", 132, 4096, 1.8e9),
                                 row("mma.fp8.wgmma", 132, 8192, 1.6e9)})),
      ElementsAre("mma.fp8.wgmma zero", "mma.bf16.wgmma sustained", "mma.fp8.wgmma sustained"));
}

TEST(CheckPlan, RepeatsOnlyADisturbedRowThatLeavesItsClaimOpen) {
  const auto with_disturbed_load = [](double share) {
    const Row burst = row("fma.fp32.cuda", 132, 256, 1.98e9);
    Row load = invented::with_status(invented::sustained(burst, 400), Status::disturbed, "noise");
    invented::slow_down(load, share);
    return invented::h100({burst, load});
  };
  EXPECT_THAT(follow_ups(with_disturbed_load(0.7)), ElementsAre("fma.fp32.cuda sustained"));
  EXPECT_THAT(follow_ups(with_disturbed_load(0.98)), ElementsAre());
}

}  // namespace
}  // namespace peakbench::results
