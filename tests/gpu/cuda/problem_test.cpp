// The host's side of each kernel's proof, and the rows that each architecture gets.
#include "gpu/problem.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "gpu/cuda/loop_rows.h"

namespace peakbench::gpu {
namespace {

Benchmark benchmark_of(int capability, std::string_view id) {
  for (const LoopRow& row : loop_rows(capability, "")) {
    if (row.benchmark.row.id == id) return row.benchmark;
  }
  throw std::out_of_range(std::string(id));
}

TEST(Problem, AVectorReferenceIsSoundAndRejectsALoopThatLacksSteps) {
  for (const VectorLoop& loop : vector_loops()) {
    const Problem problem = vector_problem(loop, Purpose::check);
    EXPECT_EQ(find_fault(problem, problem.expected), std::nullopt) << loop.entry.body->name();
    for (std::size_t group = 0; group < loop.groups.size(); ++group) {
      VectorLoop shortened = loop;
      --shortened.groups[group].steps;
      EXPECT_TRUE(find_fault(problem, vector_problem(shortened, Purpose::check).expected))
          << loop.entry.body->name();
    }
  }
}

TEST(Problem, AMatrixReferenceIsSoundAndRejectsALoopThatLacksSteps) {
  for (const auto& loops : {mma_sync_loops(), wgmma_loops()}) {
    for (MatrixLoop loop : loops) {
      const Problem problem = matrix_problem(loop, Purpose::check);
      EXPECT_EQ(find_fault(problem, problem.expected), std::nullopt) << loop.ptx;
      loop.steps -= 2;
      EXPECT_TRUE(find_fault(problem, matrix_problem(loop, Purpose::check).expected)) << loop.ptx;
    }
  }
}

TEST(Problem, AnOnChipReferenceRejectsALoopThatLacksALoad) {
  for (OnChipLoop loop : on_chip_loops()) {
    const Problem problem = on_chip_problem(loop, Purpose::check);
    EXPECT_EQ(find_fault(problem, problem.expected), std::nullopt) << loop.level;
    --loop.loads;
    EXPECT_TRUE(find_fault(problem, on_chip_problem(loop, Purpose::check).expected)) << loop.level;
  }
}

TEST(Problem, ATimedResultMustBeNormal) {
  const Problem problem{.threads = 1, .result_words = {{Type::fp16}}};
  EXPECT_FALSE(find_fault(problem, std::vector<Word>{0x3C003C00}));
  EXPECT_TRUE(find_fault(problem, std::vector<Word>{0x7C003C00}));
  EXPECT_TRUE(find_fault(problem, std::vector<Word>{0x3C000001}));
}

TEST(LoopRows, ARowThatAChipLacksSaysWhatItNeeds) {
  EXPECT_EQ(benchmark_of(75, "mma.fp64.sync").row.reason, "needs compute capability 8.0 or later");
  EXPECT_EQ(benchmark_of(100, "mma.bf16.wgmma").row.reason, "needs compute capability 9.0");
  EXPECT_TRUE(benchmark_of(75, "mma.int8.sync").runnable());
}

TEST(LoopRows, EmulationAndAMissingFasterPathAreDeclared) {
  EXPECT_TRUE(benchmark_of(90, "mma.fp8.sync").row.note);
  EXPECT_FALSE(benchmark_of(89, "mma.fp8.sync").row.note);
  EXPECT_TRUE(benchmark_of(100, "mma.bf16.sync").row.lower_bound);
  EXPECT_FALSE(benchmark_of(120, "mma.bf16.sync").row.lower_bound);
}

TEST(LoopRows, AChipWithFewFp64LanesGetsALeanerMix) {
  const auto ratio = [](int capability) {
    const std::vector<Work> work = benchmark_of(capability, "fma+fma.fp32+fp64.cuda").work;
    return work[0].operations / work[1].operations;
  };
  EXPECT_EQ(ratio(90), 1);
  EXPECT_EQ(ratio(89), 64);
}

}  // namespace
}  // namespace peakbench::gpu
