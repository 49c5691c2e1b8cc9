#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cerrno>

#include "counters/papi/access.h"
#include "counters/papi/flop_counter.h"
#include "counters/papi/known_loops.h"
#include "tests/counters/kernels.h"

namespace peakbench::counters::papi {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::SizeIs;

TEST(PapiAccess, EachRefusalHasItsOwnWords) {
  EXPECT_EQ(refusal({0, 2}), std::nullopt);
  EXPECT_THAT(refusal({ENOENT, 2}).value(), HasSubstr("no PMU"));
  EXPECT_THAT(refusal({EACCES, 4}).value(), HasSubstr("perf_event_paranoid is 4"));
  EXPECT_THAT(refusal({EPERM, 2}).value(), HasSubstr("container"));
  EXPECT_THAT(refusal({EBUSY, 2}).value(), HasSubstr("another profiler"));
  EXPECT_THAT(refusal({ENOSYS}).value(), HasSubstr("no perf events"));
}

TEST(PapiEvents, ThePrecisionsPresetComesFirstAndNativeEventsAreWeightedByLanes) {
  const std::vector<Formula> single = formulas(Type::fp32, 256);
  EXPECT_EQ(formulas(Type::fp64, 512).front().name, "PAPI_DP_OPS");
  EXPECT_EQ(single[0].name, "PAPI_SP_OPS");
  EXPECT_EQ(single[1].name, "PAPI_FP_OPS");
  EXPECT_THAT(single[2].events, ElementsAre(Field(&Event::lanes, 1), Field(&Event::lanes, 4),
                                            Field(&Event::lanes, 8)));
  EXPECT_EQ(single[2].events.back().name, "FP_ARITH_INST_RETIRED:256B_PACKED_SINGLE");
}

TEST(PapiEvents, MoreEventsThanCountersTakeSeveralPasses) {
  const std::vector<Event> events{{"a"}, {"b"}, {"c"}, {"d"}};
  const auto counters = [](std::size_t free) {
    return [free](const Pass& pass) { return pass.size() <= free; };
  };
  EXPECT_THAT(plan_passes(events, counters(4)), ElementsAre(SizeIs(4)));
  EXPECT_THAT(plan_passes(events, counters(3)), ElementsAre(SizeIs(3), SizeIs(1)));
  EXPECT_THAT(plan_passes(events, counters(0)), SizeIs(0));
}

TEST(OnPmuPapi, AgreesWithEveryRowThatItCountsAndCatchesAWrongOne) {
  if (const auto why = test::refusal_of(open_papi)) GTEST_SKIP() << *why;
  test::RealRows cpu("cpu");
  Benchmark& first = cpu.benchmarks.front();
  if (const auto why = test::verified(first, open_papi).uncounted) GTEST_SKIP() << *why;
  for (const Benchmark& benchmark : cpu.benchmarks) {
    const Row row = test::verified(benchmark, open_papi);
    EXPECT_EQ(row.status, Status::ok) << row.id << ": " << row.reason.value_or("");
  }
  first.work.front().operations *= 2;
  EXPECT_EQ(test::verified(first, open_papi).status, Status::failed);
}

}  // namespace
}  // namespace peakbench::counters::papi
