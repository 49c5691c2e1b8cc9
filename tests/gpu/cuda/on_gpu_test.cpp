// Tests that need a GPU.
#include <gtest/gtest.h>

#include "core/errors.h"
#include "gpu/cuda/arithmetic_kernel.h"
#include "gpu/cuda/stream_kernel.h"
#include "gpu/devices.h"
#include "gpu/working_sets.h"

namespace peakbench::gpu {
namespace {

class OnGpuKernels : public testing::Test {
 public:
  Discovery found = discover();

 protected:
  void SetUp() override {
    if (found.devices.empty()) GTEST_SKIP() << "needs a GPU: " << found.problem;
  }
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

// One array has fewer batches than there are SMs, and the other does not divide among them.
TEST_F(OnGpuKernels, EveryStreamingLoopCoversItsArraysOnceInEachPass) {
  using enum Stream;
  Card card(0);
  const auto expect_sound = [&](Stream stream, const std::vector<StreamLoop>& loops) {
    for (const StreamLoop& loop : loops) {
      SCOPED_TRACE(loop.entry.body->name());
      for (const std::uint32_t tiles : {3 * largest_batch_tiles, 307 * largest_batch_tiles}) {
        const auto kernel = make_stream_kernel(card, {stream, {loop}, tiles}, 1);
        EXPECT_NO_THROW(kernel->run(3));
        EXPECT_NO_THROW(kernel->check());
      }
    }
  };
  for (const Stream stream : {read_l2, read, write, copy, triad}) {
    expect_sound(stream, stream_loops(stream));
  }
  for (const std::vector<StreamLoop>& loops : sweep_loops()) expect_sound(read, loops);
}

TEST_F(OnGpuKernels, AMemoryRowShrinksWhereMemoryIsShortAndDoesTheSameWork) {
  Card card(0);
  card.activate();
  const double wanted = memory_bytes(card.properties().l2CacheSize,
                                     static_cast<double>(card.properties().totalGlobalMem));
  const StreamJob job{Stream::read, stream_loops(Stream::read), memory_tiles(wanted, card.sms())};
  const Memory held = device_memory(static_cast<std::size_t>(free_memory_bytes() - job.bytes()));

  const auto kernel = make_stream_kernel(card, job, 1);
  Row row;
  kernel->describe(row);
  EXPECT_EQ(row.working_set_bytes, job.bytes() / 2);
  EXPECT_DOUBLE_EQ(kernel->run(3).operations, 3 * card.sms());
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
