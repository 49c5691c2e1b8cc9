#include "core/estimate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace peakbench {
namespace {

constexpr SamplingPlan plan{.quorum = 5, .max_samples = 40, .tolerance = 0.003};

Sample at(double per_cycle, double clock_hz = 3e9) {
  return {.operations = per_cycle * clock_hz,
          .seconds = 1,
          .clock_hz = clock_hz,
          .per_cycle = per_cycle};
}

std::vector<Sample> many(std::size_t count, const Sample& sample) { return {count, sample}; }

Sample contended(Sample sample) {
  sample.contended = true;
  return sample;
}

TEST(Burst, TheFastestAgreeingSamplesBeatASlowerMajority) {
  std::vector<Sample> samples = many(30, at(17));
  samples.insert(samples.end(), 5, at(31.9));
  const Estimate estimate = estimate_burst(samples, plan, 32);
  EXPECT_EQ(estimate.status, Status::ok);
  EXPECT_EQ(estimate.per_cycle, 31.9);
}

TEST(Burst, OneFreakSampleIsIgnored) {
  std::vector<Sample> samples = many(8, at(31.9));
  samples.push_back(at(40));
  EXPECT_EQ(estimate_burst(samples, plan, 32).per_cycle, 31.9);
}

TEST(Burst, ASteadyRateThatWasOftenBeatenIsALowerBound) {
  std::vector<Sample> samples = many(20, at(17));
  for (const double faster : {24.0, 28.0, 31.0}) samples.push_back(at(faster));
  const Estimate estimate = estimate_burst(samples, plan, 32);
  EXPECT_EQ(estimate.status, Status::disturbed);
  EXPECT_EQ(estimate.rate, 31 * 3e9);
}

TEST(Burst, WithNoLimitAFewThatAgreeOnTopOfAScatterAreNotOk) {
  std::vector<Sample> samples = many(5, at(56));
  samples.insert(samples.end(), 9, at(2));   // lost a time slice
  samples.insert(samples.end(), 9, at(55));  // met a tick
  EXPECT_EQ(estimate_burst(samples, plan, {}).status, Status::ok);
  for (const double slower : {44.0, 45.0, 47.0, 49.0, 51.0, 52.0}) samples.push_back(at(slower));
  EXPECT_EQ(estimate_burst(samples, plan, {}).status, Status::disturbed);
  EXPECT_EQ(estimate_burst(samples, plan, 56).status, Status::ok);
}

TEST(Burst, AMovingClockIsNoDisturbance) {
  std::vector<Sample> samples;
  for (const double clock_hz : {1.9e9, 1.8e9, 1.7e9, 1.6e9, 1.5e9})
    samples.push_back(at(4096, clock_hz));
  const Estimate estimate = estimate_burst(samples, plan, 4096);
  EXPECT_EQ(estimate.status, Status::ok);
  EXPECT_EQ(estimate.clock_hz, 1.7e9);
}

TEST(Burst, ARateJustAboveTheLimitIsNotClampedAndOneFarAboveFails) {
  EXPECT_EQ(estimate_burst(many(5, at(32.2)), plan, 32).per_cycle, 32.2);
  EXPECT_EQ(estimate_burst(many(5, at(32.2)), plan, 32).status, Status::ok);
  EXPECT_EQ(estimate_burst(many(5, at(32.4)), plan, 32).status, Status::failed);
}

TEST(Burst, ABusyNeighbourDisturbsARowUnlessItReachesTheLimit) {
  EXPECT_EQ(estimate_burst(many(9, contended(at(16))), plan, 32).status, Status::disturbed);
  EXPECT_EQ(estimate_burst(many(9, contended(at(16))), plan, {}).status, Status::disturbed);
  EXPECT_EQ(estimate_burst(many(9, contended(at(31.95))), plan, 32).status, Status::ok);
  EXPECT_EQ(estimate_burst(many(9, at(16)), plan, 32).status, Status::ok);
}

TEST(Burst, ALowClockDisturbsARowAtItsLimitOnlyBesideANeighbour) {
  Sample slow = at(31.95, 2e9);
  slow.clock_lowered = true;
  EXPECT_EQ(estimate_burst(many(9, slow), plan, 32).status, Status::ok);
  EXPECT_EQ(estimate_burst(many(9, contended(slow)), plan, 32).status, Status::disturbed);
}

TEST(Burst, ASteadyLowRateIsNotOkWhereANeighbourCanHide) {
  SamplingPlan guest = plan;
  guest.unshared_share = 0.97;
  EXPECT_EQ(estimate_burst(many(9, at(16)), guest, 32).status, Status::disturbed);
  EXPECT_EQ(estimate_burst(many(9, at(31.5)), guest, 32).status, Status::ok);
}

TEST(Burst, ADoubtedClockGivesNoPerCycleFigure) {
  Sample sample = at(64);
  sample.doubt = "the probe lied";
  const Estimate estimate = estimate_burst(many(9, sample), plan, 32);
  EXPECT_EQ(estimate.status, Status::disturbed);
  EXPECT_EQ(estimate.reason, "the probe lied");
  EXPECT_FALSE(estimate.per_cycle);
}

TEST(Burst, NamesTheSlowestUnit) {
  Sample sample = at(32);
  sample.units = {{0, 5}, {7, 3}, {9, 4}};
  EXPECT_EQ(estimate_burst(many(5, sample), plan, 32).slowest, (Slowest{7, 3}));
}

TEST(Burst, NoiseAndInterferenceLeaveTheFigureWithinATenthOfAPercent) {
  std::mt19937 random(7);
  std::normal_distribution<double> noise(1, 0.0007);
  std::uniform_real_distribution<double> share(0, 1);
  for (int round = 0; round < 200; ++round) {
    const double truth = 10 + (20 * share(random));
    std::vector<Sample> samples(40);
    std::ranges::generate(samples, [&] {
      return at(truth * noise(random) * (share(random) < 0.4 ? 0.5 + (0.48 * share(random)) : 1));
    });
    const Estimate estimate = estimate_burst(samples, plan, 32);
    ASSERT_EQ(estimate.status, Status::ok);
    ASSERT_NEAR(*estimate.per_cycle, truth, 0.001 * truth);
  }
}

TEST(StoppingRule, StopsAtTheLimitAndKeepsLookingBelowIt) {
  EXPECT_TRUE(needs_more_samples(many(4, at(32)), plan, 32));
  EXPECT_FALSE(needs_more_samples(many(5, at(32)), plan, 32));
  EXPECT_TRUE(needs_more_samples(many(39, at(30)), plan, 32));
  EXPECT_FALSE(needs_more_samples(many(40, at(30)), plan, 32));
  EXPECT_TRUE(needs_more_samples(many(9, at(30)), plan, {}));
  EXPECT_FALSE(needs_more_samples(many(10, at(30)), plan, {}));
}

TEST(Sustained, AClockThatSwingsAtThePowerLimitIsNoDisturbance) {
  std::vector<Sample> samples = many(6, at(4096, 1.6e9));
  samples.insert(samples.end(), 4, at(4096, 1.4e9));
  const Estimate estimate = estimate_sustained(samples, plan, 4096);
  EXPECT_EQ(estimate.status, Status::ok);
  EXPECT_DOUBLE_EQ(*estimate.clock_hz, 1.52e9);
  EXPECT_DOUBLE_EQ(estimate.rate, 4096 * 1.52e9);
}

TEST(Sustained, ItTakesAQuorumAboveTheLimitToFail) {
  const Estimate few = estimate_sustained(many(4, at(48, 2e9)), plan, 32);
  EXPECT_EQ(few.status, Status::disturbed);
  EXPECT_EQ(few.rate, 32 * 3e9);
  EXPECT_EQ(few.per_cycle, std::nullopt);
  EXPECT_EQ(estimate_sustained(many(5, at(48, 2e9)), plan, 32).status, Status::failed);
}

TEST(Sustained, StallsDisturbItEvenWhereTheyHitMostSamples) {
  Sample stalled = at(32);
  stalled.seconds = 3;
  stalled.doubt = "the probe failed";
  std::vector<Sample> samples = many(6, stalled);
  samples.insert(samples.end(), 5, at(32));
  EXPECT_EQ(estimate_sustained(samples, plan, 32).status, Status::disturbed);
}

TEST(Sustained, CountsSlowSamplesAndCallsStallsADisturbance) {
  std::vector<Sample> samples = many(9, at(32));
  EXPECT_EQ(estimate_sustained(samples, plan, 32).status, Status::ok);
  samples.push_back(at(32));
  samples.back().seconds = 11;
  const Estimate estimate = estimate_sustained(samples, plan, 32);
  EXPECT_EQ(estimate.status, Status::disturbed);
  EXPECT_DOUBLE_EQ(estimate.rate, 16 * 3e9);
}

}  // namespace
}  // namespace peakbench
