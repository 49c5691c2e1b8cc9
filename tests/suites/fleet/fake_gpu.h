// GPUs whose kernels only sleep, and that can break at any point.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "core/device.h"
#include "core/errors.h"
#include "gpu/devices.h"

namespace peakbench::suites {

struct FakeGpu : Device {
  static constexpr double trip_seconds = 1e-3;

  struct Loop : Kernel {
    explicit Loop(FakeGpu& owner) : gpu(&owner) {}
    void check() override {}
    void execute(std::uint64_t /*trips*/) override {}

    Sample run(std::uint64_t trips) override {
      if (gpu->on_launch) gpu->on_launch();
      std::this_thread::sleep_for(std::chrono::duration<double>(trip_seconds));
      const double seconds = gpu->claimed_trip_seconds * static_cast<double>(trips);
      return {.operations = gpu->rate * seconds,
              .seconds = seconds,
              .contended = gpu->others.has_value()};
    }

    FakeGpu* gpu;
  };

  explicit FakeGpu(int ordinal, double own_rate = 1e12)
      : id("gpu" + std::to_string(ordinal)),
        uuid("GPU-a" + std::to_string(ordinal)),
        rate(own_rate) {}

  [[nodiscard]] DeviceRecord describe() const override {
    return {.id = id, .name = "Fake", .units = 4, .uuid = uuid};
  }

  std::vector<Benchmark> benchmarks() override {
    std::vector<Benchmark> all;
    all.reserve(rows.size());
    for (const std::string& row : rows) {
      all.push_back(
          {.row = {.id = row, .units = 4, .unit = "FLOP/s"},
           .ceiling = true,
           .work = {{Op::fma, Type::fp32, 1}},
           .plan = {.sample_seconds = 1e-6, .quorum = 2, .max_samples = 2, .tolerance = 0.01},
           .make = [this](Operands /*operands*/) {
             if (on_make) on_make();
             return std::make_unique<Loop>(*this);
           }});
    }
    return all;
  }

  Telemetry read_sensors() override { return {.power_w = 100}; }
  [[nodiscard]] double default_sustain_seconds() const override { return 0.02; }
  [[nodiscard]] std::optional<std::string> neighbours() const override { return others; }

  std::string id;
  std::string uuid;
  double rate;
  double claimed_trip_seconds = 60;  // so that the card counts as busy on any host
  std::vector<std::string> rows{"fma.fp64.cuda", "mma.bf16.sync"};
  std::optional<std::string> others;
  std::function<void()> on_make;
  std::function<void()> on_launch;
};

inline gpu::Discovery three_gpus() {
  return gpu::open_each(3, [](int ordinal) { return std::make_unique<FakeGpu>(ordinal); });
}

}  // namespace peakbench::suites
