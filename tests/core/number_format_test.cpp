#include "core/number_format.h"

#include <gtest/gtest.h>

#include <cmath>

namespace peakbench {
namespace {

TEST(NumberFormat, EncodesKnownValues) {
  EXPECT_EQ(encode(Type::fp16, 1), 0x3C00U);
  EXPECT_EQ(encode(Type::fp16, -65504), 0xFBFFU);
  EXPECT_EQ(encode(Type::fp16, 0x1p-24), 0x0001U);
  EXPECT_EQ(encode(Type::bf16, -2.5), 0xC020U);
  EXPECT_EQ(encode(Type::tf32, 1 + 0x1p-10), 0x3F802000U);
  EXPECT_EQ(encode(Type::fp8, 1.75), 0x3EU);
  EXPECT_EQ(encode(Type::int8, -1), 0xFFU);
}

TEST(NumberFormat, RoundsTiesToEvenAndOverflowsToInfinity) {
  EXPECT_EQ(decode(Type::fp16, encode(Type::fp16, 2049)), 2048);
  EXPECT_EQ(decode(Type::fp16, encode(Type::fp16, 2051)), 2052);
  EXPECT_EQ(decode(Type::bf16, encode(Type::bf16, 1.999)), 2);
  EXPECT_TRUE(std::isinf(decode(Type::fp16, encode(Type::fp16, 65520))));
}

TEST(NumberFormat, EverySixteenBitNumberSurvivesARoundTrip) {
  for (const Type type : {Type::fp16, Type::bf16}) {
    for (Word word = 0; word < 0x10000; ++word) {
      const double value = decode(type, word);
      ASSERT_TRUE(std::isnan(value) || encode(type, value) == word) << name(type) << ' ' << word;
    }
  }
}

TEST(NumberFormat, SubnormalsAndInfinitiesAreNotOrdinary) {
  EXPECT_TRUE(is_ordinary(Type::fp16, 0));
  EXPECT_TRUE(is_ordinary(Type::fp16, 0x0400));
  EXPECT_FALSE(is_ordinary(Type::fp16, 0x03FF));
  EXPECT_FALSE(is_ordinary(Type::fp32, 0x7F800000));
  EXPECT_FALSE(is_ordinary(Type::fp64, 1));
  EXPECT_FALSE(is_ordinary(Type::bf16, 0x7FC0));
}

}  // namespace
}  // namespace peakbench
