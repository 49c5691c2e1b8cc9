// A node of several GPUs, measured one by one and loaded at once.
#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>

#include "results/check/check.h"
#include "results/compare/population.h"
#include "results/outcome.h"
#include "results/run_document.h"
#include "suites/together.h"
#include "tests/suites/fleet/fake_gpu.h"

namespace peakbench::suites {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using Record = peakbench::Run;

class Node : public testing::Test {
 protected:
  FakeGpu& card(int ordinal) { return dynamic_cast<FakeGpu&>(*machine_.devices.at(ordinal)); }
  void remove_last_card() { machine_.devices.pop_back(); }

  // `between` runs after the GPUs were measured alone.
  Record measured(
      bool together, const Conditions& conditions = {}, const Selection& selection = {},
      const std::function<void()>& between = [] {}) {
    const std::vector<DevicePlan> plans = select(machine_, selection);
    std::vector<DeviceJobs> work;
    work.reserve(plans.size());
    for (const DevicePlan& plan : plans) work.push_back(schedule(plan, selection, conditions));
    std::vector<SharedLoad> loads;
    if (together) loads = share_loads(plans, selection, conditions, work);
    Record run;
    measure(work, {}, run);
    between();
    measure_together(loads, {}, run);
    return run;
  }

  static auto all_are(Status status) { return Each(Field(&Row::status, status)); }

 private:
  Machine machine_ = open_devices({.names = {"gpu"}}, three_gpus);
};

TEST_F(Node, AGpuThatGetsNoContextDoesNotStopTheRest) {
  card(0).on_make = [] { throw Unavailable("CUDA: busy or unavailable"); };
  const Record run = measured(false);
  EXPECT_THAT(run.devices.at(0).rows, Each(Field(&Row::reason, "CUDA: busy or unavailable")));
  EXPECT_THAT(run.devices.at(2).rows, AllOf(testing::SizeIs(3), all_are(Status::ok)));
}

TEST_F(Node, AStickyErrorFailsOneGpuAndTheRun) {
  card(1).on_launch = [launches = 0]() mutable {
    if (++launches > 4) throw std::runtime_error("CUDA: uncorrectable ECC error");
  };
  const Record run = measured(false);
  EXPECT_EQ(run.devices.at(1).rows.front().status, Status::ok);
  EXPECT_EQ(run.devices.at(1).rows.back().status, Status::failed);
  EXPECT_THAT(run.devices.at(2).rows, all_are(Status::ok));
  EXPECT_EQ(results::outcome(run), ExitCode::failed);
}

TEST_F(Node, ADisturbedRowNamesTheOtherProcess) {
  card(1).others = "process 4242 (python3)";
  const Record run = measured(false);
  EXPECT_THAT(run.devices.at(1).rows, all_are(Status::disturbed));
  EXPECT_EQ(run.devices.at(1).rows.front().reason,
            "the device was in use by process 4242 (python3)");
}

TEST_F(Node, TheTotalIsTheSumOfEachCardsOwnFastestPath) {
  card(2).rate = 3e12;
  card(2).rows.emplace_back("mma.bf16.wgmma");
  const Record run = measured(true);
  ASSERT_EQ(run.totals.size(), 2);
  const Total& total = run.totals.back();
  EXPECT_EQ(total.status, Status::ok);
  EXPECT_EQ(total.scope, "together3");
  EXPECT_NEAR(total.rate.value_or(0), 5e12, 1e3);
  EXPECT_THAT(total.shares,
              ElementsAre(Share{"gpu0", "mma.bf16.sync"}, Share{"gpu1", "mma.bf16.sync"},
                          Share{"gpu2", "mma.bf16.wgmma"}));
  EXPECT_THAT(
      results::to_terminal(results::describe(run)),
      ContainsRegex("BF16 tensor after [^\n]* 5.00 TFLOP/s[^\n]*\n +gpu0 +1.00 TFLOP/s +1.00"));
}

TEST_F(Node, NoLoadStartsBeforeTheSlowestCardIsReady) {
  std::atomic<bool> ready = false;
  std::atomic<int> early_launches = 0;
  measured(true, {}, {.filters = {"fma.*"}}, [&] {
    card(0).on_launch = [&] { early_launches += ready ? 0 : 1; };
    card(2).on_make = [&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      ready = true;
    };
  });
  EXPECT_LE(early_launches, 2);  // the calibration
}

TEST_F(Node, ACardThatFailsLeavesALowerBoundFromTheRest) {
  const Record run = measured(true, {}, {}, [&] {
    card(1).on_make = [] { throw std::runtime_error("CUDA: launch failure"); };
  });
  const Total& total = run.totals.at(0);
  EXPECT_EQ(total.status, Status::disturbed);
  EXPECT_EQ(total.scope, "together2");
  EXPECT_EQ(total.reason, "gpu1 did not bear the load");
  EXPECT_NEAR(total.rate.value_or(0), 2e12, 1e3);
  EXPECT_EQ(results::outcome(run), ExitCode::failed);
}

TEST_F(Node, ACardThatTheHostLeavesIdleIsDisturbed) {
  card(0).claimed_trip_seconds = FakeGpu::trip_seconds / 2;
  const Record run = measured(true);
  EXPECT_THAT(run.devices.at(0).rows.back().reason.value_or(""), HasSubstr("idle"));
  EXPECT_EQ(run.totals.at(0).reason, "gpu0 was disturbed");
}

TEST_F(Node, ALongLoadIsBorneTogetherInsteadOfAlone) {
  const Record run = measured(true, {.sustain_seconds = 0.03});
  for (const Row& row : run.devices.at(0).rows) {
    const bool long_load = row.sustained && row.sustained->seconds == 0.03;
    EXPECT_EQ(long_load, row.scope == "together3") << row.id;
  }
}

TEST_F(Node, ComparisonsPoolOnlyLoadsOfAsManyCards) {
  results::Population population;
  population.add(measured(false), "alone");
  population.add(measured(true), "three");
  remove_last_card();
  population.add(measured(true), "two");
  std::map<std::string, std::size_t> readings;
  for (const results::Series& series : population.groups().at(0).series) {
    if (series.key.id == "mma.bf16.sync" && series.key.regime == Regime::sustained) {
      readings[series.key.scope] = series.readings.size();
    }
  }
  using testing::Pair;
  EXPECT_THAT(readings, ElementsAre(Pair("all", 8), Pair("together2", 2), Pair("together3", 3)));
}

TEST_F(Node, AVerdictRestsOnEachCardAlone) {
  Record run = measured(true, {}, {}, [&] { card(0).rate = 1e9; });
  results::CheckRequest request;
  request.sheet.emplace().claims = specs::parse_claim("fp64=1T");
  results::check(run, request);
  EXPECT_EQ(run.check.value_or(Check{}).verdict, Verdict::met);
}

TEST_F(Node, ATotalGoesWithAnyOfItsCards) {
  Record run = measured(true);
  keep_devices(run, {.names = {"gpu"}});
  EXPECT_EQ(run.totals.size(), 2);
  keep_devices(run, {.names = {"gpu0"}});
  EXPECT_THAT(run.totals, testing::IsEmpty());
}

}  // namespace
}  // namespace peakbench::suites
