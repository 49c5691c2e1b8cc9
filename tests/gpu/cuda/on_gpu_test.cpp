// Tests that need a GPU.
#include <gtest/gtest.h>

#include "core/errors.h"
#include "gpu/cuda/arithmetic_kernel.h"
#include "gpu/devices.h"

namespace peakbench::gpu {
namespace {

class OnGpuKernels : public testing::Test {
 public:
  void SetUp() override {
    if (found.devices.empty()) GTEST_SKIP() << "needs a GPU: " << found.problem;
  }

  Discovery found = discover();
};

TEST_F(OnGpuKernels, EveryRowMatchesItsReferenceAndStaysNormal) {
  for (const Benchmark& benchmark : found.devices.front()->benchmarks()) {
    if (!benchmark.runnable()) continue;
    SCOPED_TRACE(benchmark.row.id);
    const std::unique_ptr<Kernel> kernel = benchmark.make(Operands::random);
    EXPECT_NO_THROW(kernel->check());
    const std::uint64_t trips = benchmark.suite == Suite::peak ? 500 : 2;
    const double declared =
        static_cast<double>(trips) * rated_operations(benchmark.work) * benchmark.row.units;
    EXPECT_NEAR(kernel->run(trips).operations, declared, 1e-9 * declared);
  }
}

TEST_F(OnGpuKernels, AKernelThatRunsOtherStepsThanDeclaredFailsItsCheck) {
  Card card(0);
  for (VectorLoop loop : vector_loops()) {
    if (!loop.entry.runs_on(card.capability())) continue;
    ++loop.groups.front().steps;
    const auto problem = [&](Purpose purpose) { return vector_problem(loop, purpose); };
    EXPECT_THROW(make_arithmetic_kernel(card, loop.entry, 1, problem, Operands::random)->check(),
                 WrongResult)
        << loop.entry.body->name();
  }
}

TEST_F(OnGpuKernels, WrongSparseMetadataFailsTheCheck) {
  Card card(0);
  for (const auto& loops : {mma_sync_loops(), wgmma_loops()}) {
    for (const MatrixLoop& loop : loops) {
      if (!loop.shape.sparse || !loop.entry.runs_on(card.capability())) continue;
      const auto problem = [&](Purpose purpose) {
        Problem tampered = matrix_problem(loop, purpose);
        // The last word of each thread is metadata. This one keeps the first of every chunk.
        std::fill(tampered.operands.end() - tampered.threads, tampered.operands.end(), 0x44444444);
        return tampered;
      };
      EXPECT_THROW(make_arithmetic_kernel(card, loop.entry, 1, problem, Operands::random)->check(),
                   WrongResult)
          << loop.ptx;
    }
  }
}

}  // namespace
}  // namespace peakbench::gpu
