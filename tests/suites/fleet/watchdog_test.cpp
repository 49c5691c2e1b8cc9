// A desktop's watchdog ends a launch after about two seconds. These tests time nothing.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/sampler.h"

#if HAS_CUDA
#include "gpu/cuda/loop_rows.h"
#endif

namespace peakbench {
namespace {

// Its first launch seems to take no time, as under a coarse timer.
struct PacedKernel : Kernel {
  explicit PacedKernel(double seconds) : trip_seconds(seconds) {}
  void check() override {}
  void execute(std::uint64_t /*trips*/) override {}
  Sample run(std::uint64_t trips) override {
    const double seconds = trip_seconds * static_cast<double>(trips);
    longest_seconds = std::max(longest_seconds, seconds);
    return {.operations = 1, .seconds = trips == 1 ? 1e-9 : seconds};
  }

  double trip_seconds;
  double longest_seconds = 0;
};

TEST(Watchdog, CalibrationOvershootsByAtMostFourTrips) {
  constexpr double wanted_seconds = 0.02;
  for (int exponent = -27; exponent < 0; ++exponent) {
    PacedKernel kernel(std::ldexp(1, exponent));
    kernel.run(trips_lasting(kernel, wanted_seconds));
    EXPECT_LE(kernel.longest_seconds, wanted_seconds + (4 * kernel.trip_seconds)) << exponent;
  }
}

TEST(Watchdog, ATripIsShortOnTwoLanesAtAnIdleClock) {
#if HAS_CUDA
  constexpr double operations_per_second = 2 * 2 * 200e6;
  for (const int capability : {75, 80, 86, 89, 90, 100, 120}) {
    for (const gpu::LoopRow& row : gpu::loop_rows(capability, "")) {
      EXPECT_LT(rated_operations(row.benchmark.work) / operations_per_second, 0.25)
          << row.benchmark.row.id;
    }
  }
#else
  GTEST_SKIP() << "needs a build with CUDA";
#endif
}

}  // namespace
}  // namespace peakbench
