#include "suites/gbench.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "core/errors.h"

namespace peakbench::suites {
namespace {

// A trip is one operation and takes a millisecond or more, but its own timer claims half of one.
class BoastingKernel : public Kernel {
 public:
  explicit BoastingKernel(bool sound) : sound_(sound) {}
  void check() override {
    if (!sound_) throw WrongResult("the result differs");
  }
  Sample run(std::uint64_t trips) override {
    execute(trips);
    return {.operations = static_cast<double>(trips),
            .seconds = 0.5e-3 * static_cast<double>(trips)};
  }
  void execute(std::uint64_t trips) override {
    std::this_thread::sleep_for(std::chrono::milliseconds(trips));
  }

 private:
  bool sound_;
};

class InventedDevice : public Device {
 public:
  [[nodiscard]] DeviceRecord describe() const override { return {.id = "cpu", .name = "Invented"}; }
  [[nodiscard]] std::vector<Benchmark> benchmarks() override {
    const auto row = [](const char* id, bool sound) {
      return Benchmark{.row = {.id = id, .unit = "FLOP/s"}, .make = [sound](Operands) {
                         return std::make_unique<BoastingKernel>(sound);
                       }};
    };
    return {row("boasting", true), row("wrong", false), {.row = {.id = "absent", .reason = "no"}}};
  }
  [[nodiscard]] Telemetry read_sensors() override { return {}; }
  [[nodiscard]] double default_sustain_seconds() const override { return 0; }
};

double number_after(const std::string& key, const std::string& json) {
  return std::stod(json.substr(json.find(':', json.find(key)) + 1));
}

TEST(Gbench, RatesComeFromTheLibrarysClockAndAWrongKernelFails) {
  InventedDevice device;
  configure_gbench({"--benchmark_format=json", "--benchmark_min_time=0.005"});
  testing::internal::CaptureStdout();
  const GbenchResult result = run_gbench({{&device, device.benchmarks()}});
  const std::string json = testing::internal::GetCapturedStdout();

  EXPECT_EQ(result.matched, 2);
  EXPECT_EQ(result.failed, 1);
  EXPECT_THAT(json, testing::HasSubstr("cpu/boasting/all"));
  EXPECT_THAT(json, testing::HasSubstr("the result differs"));
  EXPECT_THAT(number_after("\"FLOP/s\"", json), testing::AllOf(testing::Gt(0), testing::Le(1000)));
  EXPECT_NEAR(number_after("\"own_timer\"", json), 2000, 1e-6);
}

}  // namespace
}  // namespace peakbench::suites
