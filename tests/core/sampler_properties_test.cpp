// What must hold of a burst's row whatever the kernel's pace and whatever disturbs it.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/sampler.h"

namespace peakbench {
namespace {

constexpr double limit = 32;

struct World {
  std::mt19937 random;
  double per_cycle = limit;  // when nothing interferes
  double clock_hz = 1e9;
  double trip_seconds = 1e-6;
  double slowed_share = 0;   // of the samples
  double doubted_share = 0;  // of the samples, whose clock reads far too low
  int samples = 0;

  double between(double low, double high) {
    return std::lerp(low, high, static_cast<double>(random()) / std::mt19937::max());
  }
};

class InventedKernel : public Kernel {
 public:
  explicit InventedKernel(World& world) : world_(world) {}

  void check() override {}
  void execute(std::uint64_t /*trips*/) override {}
  Sample run(std::uint64_t trips) override {
    ++world_.samples;
    const double quiet_seconds = static_cast<double>(trips) * world_.trip_seconds;
    const bool slowed = world_.between(0, 1) < world_.slowed_share;
    const double stretch = slowed ? world_.between(1.05, 3) : world_.between(1, 1.001);
    const bool doubted = world_.between(0, 1) < world_.doubted_share;
    const double clock_hz = world_.clock_hz / (doubted ? 2 : 1);
    const double operations = world_.per_cycle * world_.clock_hz * quiet_seconds;
    return {.operations = operations,
            .seconds = quiet_seconds * stretch,
            .clock_hz = clock_hz,
            .per_cycle = operations / (quiet_seconds * stretch * clock_hz),
            .doubt = doubted ? "the clock probe was disturbed" : ""};
  }

 private:
  World& world_;
};

constexpr SamplingPlan plan{
    .sample_seconds = 10, .quorum = 5, .max_samples = 40, .tolerance = 0.003, .attempts = 3};

// Calls `expect` with the row of each of many worlds, which `shape` has adjusted.
void for_many_worlds(const auto& shape, const auto& expect) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    World world{std::mt19937(seed)};
    world.clock_hz = world.between(5e8, 6e9);
    world.trip_seconds = std::pow(10, world.between(-7, 1));
    world.per_cycle = seed % 2 == 0 ? limit : world.between(1, limit);
    shape(world);
    const Benchmark benchmark{
        .row = {.id = "fma.fp64.avx512", .limit_per_cycle = limit},
        .work = {{Op::fma, Type::fp64, 2}},
        .plan = plan,
        .make = [&](Operands) { return std::make_unique<InventedKernel>(world); }};
    expect(measure_burst(benchmark, Operands::random), world);
  }
}

double share_of_truth(const Row& row, const World& world) {
  return row.rate.value_or(0) / (world.per_cycle * world.clock_hz);
}

TEST(SamplerProperty, ModerateInterferenceLeavesTheTrueRate) {
  for_many_worlds([](World& world) { world.slowed_share = world.between(0, 0.5); },
                  [](const Row& row, const World& world) {
                    EXPECT_EQ(row.status, Status::ok);
                    EXPECT_NEAR(share_of_truth(row, world), 1, 0.001);
                  });
}

TEST(SamplerProperty, NoDisturbanceFailsARowFlattersItOrKeepsItSampling) {
  for_many_worlds(
      [](World& world) {
        world.slowed_share = world.between(0, 1.2);
        world.doubted_share = world.between(-0.5, 1.2);
      },
      [](const Row& row, const World& world) {
        EXPECT_NE(row.status, Status::failed);
        EXPECT_EQ(row.reason.has_value(), row.status != Status::ok);
        EXPECT_GT(share_of_truth(row, world), 0.33);
        EXPECT_LE(share_of_truth(row, world), 1);
        EXPECT_LE(row.per_cycle.value_or(0), world.per_cycle);
        EXPECT_LE(world.samples, 2 * plan.attempts * plan.max_samples);
        if (row.status == Status::ok) {
          EXPECT_NEAR(share_of_truth(row, world), 1, 0.001);
        }
      });
}

TEST(SamplerProperty, ARateAboveTheLimitFailsWithNoFigure) {
  for_many_worlds(
      [](World& world) {
        world.per_cycle = limit * world.between(1.02, 4);
        world.slowed_share = world.between(0, 0.3);
      },
      [](const Row& row, const World& /*world*/) {
        EXPECT_EQ(row.status, Status::failed);
        EXPECT_FALSE(row.rate);
      });
}

}  // namespace
}  // namespace peakbench
