#include "core/operation.h"

#include <gtest/gtest.h>

#include "core/recurrence.h"
#include "core/row_id.h"

namespace peakbench {
namespace {

TEST(Operation, OnlyFloatingPointArithmeticIsInFlops) {
  EXPECT_EQ(rate_unit(Op::sqrt, Type::fp64), "FLOP/s");
  EXPECT_EQ(rate_unit(Op::fma, Type::int32), "OP/s");
  EXPECT_EQ(rate_unit(Op::to_fp16, Type::fp32), "OP/s");
  EXPECT_EQ(rate_unit(Op::rsqrt, Type::fp32), "OP/s");
  EXPECT_EQ(rate_unit({{Op::fma, Type::fp32, 2}, {Op::add, Type::int32, 1}}), "OP/s");
}

TEST(Operation, FmasBesideTextureAreNotAddedToTexels) {
  const std::vector<Work> mix{{Op::tex, Type::fp32, 4}, {Op::fma, Type::fp32, 160}};
  EXPECT_EQ(rate_unit(mix), "texel/s");
  EXPECT_EQ(rated_operations(mix), 4);
}

TEST(Recurrence, AnFmaRoundsOnce) {
  const Word x = encode(Type::fp32, 1 + 0x1p-20);
  const Word result = step({Op::fma, Type::fp32}, encode(Type::fp32, -1 - 0x1p-19), x, x);
  EXPECT_EQ(decode(Type::fp32, result), 0x1p-40);
}

TEST(Recurrence, ADotProductsLeftBytesAreUnsignedAndAMatrixsAreNot) {
  EXPECT_EQ(decode(Type::int32, step({Op::dot, Type::int8}, 10, 0x02FF, 0x03FE)), 10 - 510 + 6);
  EXPECT_EQ(decode(Type::int32, step({Op::mma, Type::int8}, 10, 0x02FF, 0x03FE)), 10 + 2 + 6);
}

TEST(RowId, PathsShareALabelAndSparseRowsDoNot) {
  EXPECT_EQ(RowId("mma.bf16.wgmma").label(), RowId("mma.bf16.sync").label());
  EXPECT_EQ(RowId("dot.int8.avx.vex").label(), RowId("dot.int8.avx512").label());
  EXPECT_NE(RowId("mma-sparse.bf16.wgmma").label(), RowId("mma.bf16.wgmma").label());
  EXPECT_EQ(RowId("fma+add.fp64.avx").role(), Role::dual_issue);
  EXPECT_EQ(RowId("triad.dram").path, "dram");
  EXPECT_EQ(RowId("invented.fp64.x").role(), Role::other);
}

}  // namespace
}  // namespace peakbench
