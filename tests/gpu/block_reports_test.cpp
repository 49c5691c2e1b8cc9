#include "gpu/block_reports.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/errors.h"

namespace peakbench::gpu {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<BlockReport> healthy() {
  return {{1000, 2000, 2000, 77, 5, 0}, {1000, 2000, 2000, 77, 5, 1}, {1250, 2250, 2000, 77, 5, 2}};
}

TEST(BlockReports, TheRateIsOverTheWindowAndTheClockOverEachBlocksOwnTime) {
  const Sample sample = combine_reports(healthy(), 400, 1e-5);
  EXPECT_DOUBLE_EQ(sample.rate(), 6000 / 1250e-9);
  EXPECT_DOUBLE_EQ(*sample.clock_hz, 2e9);
  EXPECT_DOUBLE_EQ(sample.per_cycle, 1);
  EXPECT_TRUE(sample.doubt.empty());
}

TEST(BlockReports, TwoBlocksOnOneSmOrAFastTimerAreDoubted) {
  EXPECT_FALSE(combine_reports(healthy(), 400, 1e-6).doubt.empty());
  std::vector<BlockReport> reports = healthy();
  reports[2].sm = 0;
  EXPECT_FALSE(combine_reports(reports, 400, 1e-5).doubt.empty());
}

TEST(BlockReports, TheSmThatDisagreesIsNamed) {
  std::vector<BlockReport> reports = healthy();
  EXPECT_NO_THROW(require_agreement(reports));
  reports[0].digest = 78;
  EXPECT_THAT([&] { require_agreement(reports); }, ThrowsMessage<WrongResult>(HasSubstr("SM 0 ")));
}

TEST(BlockReports, AMissingTripIsWrongAndAMissingTargetIsUnavailable) {
  std::vector<BlockReport> reports = healthy();
  EXPECT_NO_THROW(require_trips(reports, 5));
  EXPECT_THROW(require_trips(reports, 6), WrongResult);
  reports[0].trips = not_built;
  EXPECT_THROW(require_trips(reports, 5), Unavailable);
}

}  // namespace
}  // namespace peakbench::gpu
