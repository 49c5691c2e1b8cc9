#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "results/compare/comparison_document.h"
#include "results/compare/comparison_files.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::results {
namespace {

using invented::find_row;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void scale_clock(Row& row, double factor) {
  *row.rate *= factor;
  if (row.clock_hz) *row.clock_hz *= factor;
}

void scale_clock(DeviceRecord& device, double factor) {
  for (Row& row : device.rows) scale_clock(row, factor);
}

// Sound cards whose tensor clocks differ by some percent.
std::vector<DeviceRecord> cards(int count, double deviation = 0.015, unsigned seed = 6) {
  std::mt19937 random(seed);
  std::normal_distribution<double> tensor_clock(1, deviation);
  std::vector<DeviceRecord> all(count, invented::roofed_gpu());
  for (int index = 0; index < count; ++index) {
    all[index].id = fmt::format("gpu{}", index);
    all[index].uuid = fmt::format("GPU-{}", index);
    const double factor = tensor_clock(random);
    for (Row& row : all[index].rows) scale_clock(row, row.id.starts_with("mma") ? factor : 1);
  }
  return all;
}

Comparison compared(const std::vector<DeviceRecord>& devices,
                    std::optional<double> tolerance = std::nullopt) {
  Population population;
  population.add(invented::run_of(devices), "node1.json");
  return compare(population, tolerance);
}

std::vector<std::string> outliers(const Comparison& comparison) {
  std::vector<std::string> ids;
  for (const GroupResult& group : comparison.groups) {
    for (const MemberResult& result : group.members) {
      if (result.standing == Standing::outlier) ids.push_back(result.member.device);
    }
  }
  return ids;
}

std::string shown(const Comparison& comparison) {
  return to_terminal(describe(comparison, View::ceilings));
}

Change change_in(const std::vector<DeviceRecord>& pair, const std::string& id) {
  const std::vector<Change> changes = compared(pair).groups.at(0).changes;
  return *std::ranges::find(changes, id, [](const Change& change) { return change.row.id; });
}

TEST(Fleet, OrdinaryScatterMakesNoOutlier) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    EXPECT_EQ(compared(cards(3 + static_cast<int>(seed % 6), 0.015, seed)).conclusion,
              Conclusion::passed);
  }
  EXPECT_THAT(outliers(compared(cards(500, 0.04))), IsEmpty());
}

TEST(Fleet, ACardAtAThirdOfItsRateIsNamedWithItsCause) {
  std::vector<DeviceRecord> fleet = cards(8, 0.001);
  scale_clock(fleet[5], 1.0 / 3);
  fleet[5].power_limit_w = 200;
  const Comparison comparison = compared(fleet);
  EXPECT_THAT(outliers(comparison), ElementsAre("gpu5"));
  EXPECT_THAT(shown(comparison),
              AllOf(HasSubstr("Outlier: node1 gpu5, GPU-5"), HasSubstr("from 700 W to 200 W"),
                    HasSubstr("(clock -66.7%, per cycle 0.0%)"), HasSubstr("1 outlier among 8")));
}

TEST(Fleet, FaultyCardsDoNotHideBehindTheirNumber) {
  std::vector<DeviceRecord> fleet = cards(4);
  scale_clock(fleet[0], 0.8);
  scale_clock(fleet[2], 0.8);
  EXPECT_THAT(outliers(compared(fleet)), ElementsAre("gpu0", "gpu2"));
  fleet = cards(4);
  for (const int index : {0, 1, 2}) scale_clock(fleet[index], 1.0 / 3);
  EXPECT_THAT(shown(compared(fleet)), HasSubstr("the others may be at fault"));
}

TEST(Fleet, AFailedRowMakesAnOutlierAndADisturbedOneNeverDoes) {
  std::vector<DeviceRecord> fleet = cards(4);
  Row& slow = find_row(fleet[1], "fma.fp64.cuda");
  scale_clock(slow, 0.2);
  slow.status = Status::disturbed;
  EXPECT_EQ(compared(fleet).conclusion, Conclusion::passed);
  EXPECT_EQ(compared(fleet).groups[0].ranges[0].lowest, fleet[0].rows[0].rate);
  Row& wrong = find_row(fleet[2], "mma.bf16.sync");
  wrong = invented::with_status(wrong, Status::failed, "wrong product");
  EXPECT_THAT(outliers(compared(fleet)), ElementsAre("gpu2"));
}

TEST(Fleet, ACardWithOnlyDisturbedRowsDoesNotPass) {
  std::vector<DeviceRecord> fleet = cards(4);
  for (Row& row : fleet[1].rows) row.status = Status::disturbed;
  EXPECT_EQ(compared(fleet).conclusion, Conclusion::undecided);
}

TEST(Fleet, ACardWithMostCeilingsDisturbedOrMissingIsNamedAndDoesNotPass) {
  std::vector<DeviceRecord> disturbed = cards(4);
  std::vector<DeviceRecord> missing = disturbed;
  for (Row& row : disturbed[3].rows) {
    if (row.id != "read.dram") row.status = Status::disturbed;
  }
  std::erase_if(missing[3].rows, [](const Row& row) { return row.id != "read.dram"; });
  for (const Comparison& comparison : {compared(disturbed), compared(missing)}) {
    EXPECT_EQ(comparison.conclusion, Conclusion::undecided);
    EXPECT_THAT(shown(comparison), HasSubstr("gpu3, GPU-3"));
  }
}

TEST(Fleet, AHostThatLacksACardIsNamed) {
  const auto fleet = [](int on_last_host) {
    Population population;
    for (const std::string host : {"a", "b", "c"}) {
      auto run = invented::run_of(cards(host == "c" ? on_last_host : 4));
      run.host.name = host;
      for (DeviceRecord& card : run.devices) *card.uuid += host;
      population.add(run, host + ".json");
    }
    return shown(compare(population));
  };
  EXPECT_THAT(fleet(3), HasSubstr("Fewer than the usual 4 of these are in c."));
  EXPECT_THAT(fleet(8), testing::Not(HasSubstr("Fewer")));
}

TEST(Fleet, OneFullerRunDoesNotPutTheOthersInDoubt) {
  std::vector<DeviceRecord> fleet = cards(4);
  for (const int index : {0, 1, 2}) fleet[index].rows.resize(1);
  EXPECT_EQ(compared(fleet).conclusion, Conclusion::passed);
}

TEST(Fleet, ANoisyCpuDoesNotFailTheGpus) {
  std::vector<DeviceRecord> fleet(3, invented::roofed_cpu());
  for (Row& row : fleet[0].rows) row.status = Status::disturbed;
  fleet[0].rows[0].status = Status::ok;
  EXPECT_EQ(compared(fleet).conclusion, Conclusion::undecided);
  fleet.append_range(cards(3));
  EXPECT_EQ(compared(fleet).conclusion, Conclusion::passed);
}

TEST(Fleet, UnlikeDevicesRegimesAndOperandsAreNeverPooled) {
  std::vector<DeviceRecord> fleet = cards(7);
  for (const int index : {0, 1, 2, 3}) scale_clock(fleet[index], 0.5);
  fleet[0].name = "NVIDIA H100 PCIe";
  fleet[1].mig = true;
  fleet[1].units = 60;
  for (Row& row : fleet[2].rows) row.regime = Regime::sustained;
  for (Row& row : fleet[3].rows) row.operands = Operands::zero;
  const Comparison comparison = compared(fleet);
  EXPECT_THAT(outliers(comparison), IsEmpty());
  EXPECT_EQ(comparison.count(Standing::alone), 4);
}

TEST(Fleet, MissingSmsAreNoExcuse) {
  std::vector<DeviceRecord> fleet = cards(4);
  fleet[3].units = 120;
  EXPECT_THAT(shown(compared(fleet)), HasSubstr("120 SMs, where others of its name have 132"));
}

TEST(Fleet, AToleranceReplacesTheRowsOwnAndJudgesEvenTwoCards) {
  std::vector<DeviceRecord> pair = cards(2, 0.001);
  scale_clock(pair[0], 0.95);
  EXPECT_THAT(outliers(compared(pair, 0.03)), ElementsAre("gpu0"));
  EXPECT_THAT(outliers(compared(pair, 0.07)), IsEmpty());
}

TEST(SideBySide, AChangeIsSplitIntoItsFactors) {
  std::vector<DeviceRecord> pair = cards(2);
  Row& row = find_row(pair[1], "fma.fp32.cuda");
  scale_clock(row, 0.9);
  *row.per_cycle /= 2;
  *row.rate /= 2;
  pair[1].uuid = pair[0].uuid;
  const Change change = change_in(pair, row.id);
  EXPECT_EQ(change.trend, Trend::slower);
  EXPECT_NEAR(*change.shift.rate, -0.55, 1e-9);
  EXPECT_NEAR(*change.shift.clock, -0.1, 1e-9);
  EXPECT_NEAR(*change.shift.per_cycle, -0.5, 1e-9);
  EXPECT_EQ(change.shift.busy, std::nullopt);
  *row.rate *= 0.75;
  EXPECT_NEAR(change_in(pair, row.id).shift.busy.value(), -0.25, 1e-9);
  EXPECT_EQ(compared(pair).conclusion, Conclusion::passed);
}

TEST(SideBySide, OneOfTwoCardsAtAThirdOfTheOtherIsAnOutlier) {
  std::vector<DeviceRecord> pair = cards(2);
  scale_clock(pair[0], 0.8);
  EXPECT_THAT(outliers(compared(pair)), IsEmpty());
  scale_clock(pair[0], 0.4);
  EXPECT_THAT(outliers(compared(pair)), ElementsAre("gpu0"));
}

TEST(SideBySide, ClockDriftAndAWideSpreadAreNoiseButALowerIssueRateIsNot) {
  std::vector<DeviceRecord> pair(2, invented::roofed_cpu());
  Row& row = find_row(pair[1], "fma.fp32.avx512");
  scale_clock(row, 0.97);
  EXPECT_EQ(change_in(pair, row.id).trend, Trend::noise);
  *row.clock_hz /= 0.97;
  *row.per_cycle *= 0.97;
  EXPECT_EQ(change_in(pair, row.id).trend, Trend::slower);
  row.spread = 0.05;
  EXPECT_EQ(change_in(pair, row.id).trend, Trend::noise);
  row.status = Status::disturbed;
  EXPECT_EQ(change_in(pair, row.id).shift.rate, std::nullopt);
}

TEST(SideBySide, UnlikeDevicesGetRatiosAndNoVerdict) {
  std::vector<DeviceRecord> pair = cards(2);
  pair[1].name = "NVIDIA H200";
  find_row(pair[1], "read.dram").rate = 4.48e12;
  const Comparison comparison = compared(pair);
  EXPECT_EQ(comparison.conclusion, Conclusion::undecided);
  EXPECT_THAT(shown(comparison), testing::ContainsRegex("Memory read +3.20 TB/s +4.48 TB/s +1.40"));
}

TEST(Comparison, NamesStayTextInEveryFormat) {
  std::vector<DeviceRecord> fleet = cards(3);
  scale_clock(fleet[0], 0.3);
  fleet[0].uuid = "=SUM(A1,\"<b>\")\x1b";
  const Comparison comparison = compared(fleet);
  EXPECT_THAT(to_csv(comparison), HasSubstr(R"(,"'=SUM(A1,""<b>"") ",)"));
  EXPECT_THAT(to_json(comparison), HasSubstr(R"(=SUM(A1,\"<b>\")\u001b)"));
  EXPECT_THAT(to_markdown(describe(comparison, View::rows)), testing::Not(HasSubstr("\"<b>")));
  EXPECT_THAT(shown(comparison), testing::Not(HasSubstr("\x1b")));
}

TEST(Compare, ARowThatWasOnlyCountedIsNotCompared) {
  std::vector<DeviceRecord> pair = cards(2);
  pair[1].rows.front().rate.reset();
  const Comparison comparison = compared(pair);
  EXPECT_THAT(outliers(comparison), IsEmpty());
  EXPECT_EQ(comparison.groups.front().changes.front().trend, Trend::unmatched);
}

}  // namespace
}  // namespace peakbench::results
