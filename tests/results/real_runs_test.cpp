// The real runs in results/machines/, as they are and with faults written into them.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "core/record_json.h"
#include "core/text.h"
#include "results/ceilings.h"
#include "results/outcome.h"
#include "results/run_document.h"
#include "tests/results/healthy_h100.h"

namespace peakbench::results {
namespace {

using testing::HasSubstr;

class RealRuns : public testing::Test {
 public:
  void expect_short(const std::function<DeviceRecord(const DeviceRecord&)>& damage,
                    const std::string& cause) const {
    for (const auto& [name, gpu] : gpus) {
      const auto run = invented::checked({damage(gpu)});
      EXPECT_EQ(outcome(run), ExitCode::failed) << name;
      EXPECT_THAT(invented::claim_in(run, "FP32 FMA").reason.value_or(""), HasSubstr(cause))
          << name;
    }
  }

  static DeviceRecord with_measured(const DeviceRecord& gpu,
                                    const std::function<void(Row&)>& change) {
    return invented::with_rows(gpu, [&](Row& row) {
      if (measured(row)) change(row);
    });
  }

  std::map<std::string, peakbench::Run> runs;
  std::multimap<std::string, DeviceRecord> gpus;

 protected:
  void SetUp() override {
    std::error_code absent;
    for (const auto& file : std::filesystem::recursive_directory_iterator(
             PEAKBENCH_SOURCE_DIR "/results/machines", absent)) {
      if (file.path().extension() == ".json") runs.emplace(file.path(), read_run(file.path()));
    }
    for (const auto& [name, run] : runs) {
      for (const DeviceRecord& device : run.devices) {
        const Row* fp32 = find_ceiling(device, "FP32 FMA", Regime::burst, Operands::random);
        if (device.part && device.is_gpu() && fp32 != nullptr) gpus.emplace(name, device);
      }
    }
    if (gpus.empty()) GTEST_SKIP() << "results/machines/ has no run of a known GPU";
  }
};

TEST_F(RealRuns, FitATerminal) {
  for (auto [name, run] : runs) {
    for (const View view : {run.view, View::rows}) {
      run.view = view;
      for (const std::string& line : split(to_terminal(describe(run)), "\n")) {
        EXPECT_LE(length(line), terminal_columns) << name << ": " << line;
      }
    }
  }
}

TEST_F(RealRuns, HealthyGpusPass) {
  for (const auto& [name, gpu] : gpus) {
    const auto run = invented::checked({gpu});
    EXPECT_EQ(outcome(run), ExitCode::done) << name << '\n' << to_terminal(describe(run));
  }
}

TEST_F(RealRuns, AThirdOfTheRateIsShort) {
  expect_short(
      [](const DeviceRecord& gpu) {
        return with_measured(gpu, [](Row& row) { invented::slow_down(row, 1. / 3); });
      },
      "per-cycle rate");
}

TEST_F(RealRuns, AStuckClockIsShort) {
  expect_short(
      [](const DeviceRecord& gpu) {
        return with_measured(gpu, [](Row& row) { invented::set_clock(row, 1.2e9); });
      },
      "clock is 1.20 GHz");
}

TEST_F(RealRuns, MissingSmsAreShort) {
  expect_short([](const DeviceRecord& gpu) { return invented::with_sms(gpu, gpu.units - 4); },
               "SMs are there");
}

}  // namespace
}  // namespace peakbench::results
