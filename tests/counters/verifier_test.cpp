#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/counters/kernels.h"

namespace peakbench::suites {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Reads a fixed count for each kind of operation, and knows no other kind.
class FixedSource : public counters::Source {
 public:
  explicit FixedSource(std::map<Op, double> readings) : readings_(std::move(readings)) {}
  [[nodiscard]] std::string_view name() const override { return "fixed"; }
  [[nodiscard]] double tolerance() const override { return 1e-4; }

  std::vector<counters::Count> count(const Benchmark& benchmark, Kernel& kernel) override {
    std::vector<counters::Count> counts;
    for (const Work& work : benchmark.work) {
      if (!readings_.contains(work.op)) throw Unavailable("no such event");
      const double reading = readings_.at(work.op);
      counts.push_back({counters::label(work), "events", work.operations, reading, "", reading});
    }
    kernel.execute(1);
    return counts;
  }

 private:
  std::map<Op, double> readings_;
};

Candidate reading(const std::string& title, const std::map<Op, double>& readings) {
  return {title, [readings] { return std::make_unique<FixedSource>(readings); }};
}

Candidate refusing(const std::string& title, const std::string& why) {
  return {title, [why]() -> std::unique_ptr<counters::Source> { throw Unavailable(why); }};
}

Row verify(Verifier& verifier, const Benchmark& benchmark) {
  Row row{.status = Status::ok, .rate = 1e9, .per_cycle = 16};
  verifier.verify(benchmark, row);
  return row;
}

Benchmark doing(Op op, double operations) {
  return test::declaring({{op, Type::fp64, operations}});
}

TEST(Verifier, ARowWithinToleranceKeepsItsRateAndOneBeyondLosesIt) {
  Verifier verifier({reading("A", {{Op::fma, 100000}})});
  const Row close = verify(verifier, doing(Op::fma, 100009));
  EXPECT_EQ(close.rate, 1e9);
  EXPECT_EQ(close.counted.value().corrected, 100000);

  const Row wrong = verify(verifier, doing(Op::fma, 100011));
  EXPECT_EQ(wrong.status, Status::failed);
  EXPECT_FALSE(wrong.rate || wrong.per_cycle || wrong.counted.value().agrees);
  EXPECT_EQ(wrong.reason, "the kernel declares 100011 fma.fp64 operations, but A gives 100000");
}

TEST(Verifier, PartsOfAMixCannotMakeUpForEachOther) {
  Verifier verifier({reading("A", {{Op::mul, 90}, {Op::add, 110}})});
  const Row row =
      verify(verifier, test::declaring({{Op::mul, Type::fp64, 100}, {Op::add, Type::fp64, 100}}));
  EXPECT_EQ(row.counted.value().corrected, row.counted->declared);
  EXPECT_EQ(row.status, Status::failed);
}

TEST(Verifier, NamesTheSourceAndWhyABetterOneWasNotUsed) {
  Verifier verifier(
      {refusing("A", "no PMU"), reading("B", {{Op::fma, 8}}), reading("C", {{Op::sqrt, 4}})});
  EXPECT_TRUE(verify(verifier, doing(Op::fma, 8)).counted);
  EXPECT_TRUE(verify(verifier, doing(Op::sqrt, 4)).counted);
  EXPECT_THAT(verifier.notes(),
              ElementsAre("Operations were checked by B and C.", "A was not used: no PMU.",
                          "B was not used for some rows: no such event."));
}

TEST(Verifier, ADisagreementIsNotPutToALaterSource) {
  Verifier verifier({reading("A", {{Op::fma, 4}}), reading("B", {{Op::fma, 8}})});
  EXPECT_EQ(verify(verifier, doing(Op::fma, 8)).status, Status::failed);
}

TEST(Verifier, ARowThatNoSourceCountsKeepsItsRateAndGivesEveryReason) {
  Verifier verifier({refusing("A", "no PMU"), reading("B", {})});
  const Row row = verify(verifier, doing(Op::fma, 8));
  EXPECT_EQ(row.rate, 1e9);
  EXPECT_THAT(row.uncounted.value(), AllOf(HasSubstr("A: no PMU"), HasSubstr("B: no such event")));
  EXPECT_TRUE(verifier.notes().empty());
}

TEST(Verifier, ScopesShareACountOnlyIfTheirWorkIsEqual) {
  int runs = 0;
  Benchmark benchmark = test::declaring({{Op::fma, Type::fp64, 8}}, [&](std::uint64_t) { ++runs; });
  Verifier verifier({reading("A", {{Op::fma, 8}})});
  verify(verifier, benchmark);
  benchmark.row.scope = "socket0";
  EXPECT_TRUE(verify(verifier, benchmark).counted);
  EXPECT_EQ(runs, 1);
  benchmark.work.front().operations = 16;
  EXPECT_EQ(verify(verifier, benchmark).status, Status::failed);
}

TEST(Verifier, AKernelThatBreaksFailsItsRow) {
  Verifier verifier({reading("A", {{Op::fma, 8}})});
  const auto broken = [](std::uint64_t) { throw WrongResult("a trip is missing"); };
  const Row row = verify(verifier, test::declaring({{Op::fma, Type::fp64, 8}}, broken));
  EXPECT_EQ(row.status, Status::failed);
  EXPECT_EQ(row.reason, "a trip is missing");
}

}  // namespace
}  // namespace peakbench::suites
