#ifdef PEAKBENCH_HAS_ZYDIS
#include "counters/x86/decode.h"

#include <gtest/gtest.h>

#include <vector>

namespace peakbench::counters::x86 {
namespace {

using Bytes = std::vector<std::uint8_t>;

struct Case {
  const char* text;
  Bytes code;
  std::optional<Arithmetic> expected;
};

void expect_decoded(const std::vector<Case>& cases, const TileConfig& tiles = {}) {
  for (const Case& one : cases) {
    const auto instruction = decode(one.code, tiles);
    ASSERT_TRUE(instruction) << one.text;
    EXPECT_EQ(instruction->length, one.code.size()) << one.text;
    EXPECT_EQ(instruction->arithmetic, one.expected) << one.text;
  }
}

using enum Type;

TEST(Decode, ArithmeticHasItsTypeAndLanes) {
  expect_decoded({
      {"addsd xmm0, xmm1", {0xF2, 0x0F, 0x58, 0xC1}, {{Op::add, fp64, 1, 0}}},
      {"subps xmm0, [rax]", {0x0F, 0x5C, 0x00}, {{Op::add, fp32, 4, 128}}},
      {"vhaddpd ymm0, ymm1, ymm2", {0xC5, 0xF5, 0x7C, 0xC2}, {{Op::add, fp64, 4, 256}}},
      {"vmulps ymm0, ymm1, ymm2", {0xC5, 0xF4, 0x59, 0xC2}, {{Op::mul, fp32, 8, 256}}},
      {"vdivph zmm0, zmm1, zmm2", {0x62, 0xF5, 0x74, 0x48, 0x5E, 0xC2}, {{Op::div, fp16, 32, 512}}},
      {"vsqrtss xmm0, xmm1, xmm2", {0xC5, 0xF2, 0x51, 0xC2}, {{Op::sqrt, fp32, 1, 0}}},
      {"vrsqrt14pd zmm0, zmm1", {0x62, 0xF2, 0xFD, 0x48, 0x4E, 0xC1}, {{Op::rsqrt, fp64, 8, 512}}},
      {"vfmadd231pd zmm0, zmm1, zmm2",
       {0x62, 0xF2, 0xF5, 0x48, 0xB8, 0xC2},
       {{Op::fma, fp64, 8, 512}}},
      {"vfnmsub132ss xmm0, xmm1, xmm2", {0xC4, 0xE2, 0x71, 0x9F, 0xC2}, {{Op::fma, fp32, 1, 0}}},
      {"vfmaddsub213ps ymm0, ymm1, ymm2",
       {0xC4, 0xE2, 0x75, 0xA6, 0xC2},
       {{Op::fma, fp32, 8, 256}}},
      {"vaddpd zmm0, zmm1, zmm2, {rn-sae}",
       {0x62, 0xF1, 0xF5, 0x18, 0x58, 0xC2},
       {{Op::add, fp64, 8, 512}}},
      {"fdivrp st(1), st", {0xDE, 0xF1}, {{Op::div, fp64, 1, 0, true}}},
  });
}

TEST(Decode, TheRarerFormsOfCompilersAndLibrariesAreKnown) {
  expect_decoded({
      {"addsubpd xmm0, xmm1", {0x66, 0x0F, 0xD0, 0xC1}, {{Op::add, fp64, 2, 128}}},
      {"hsubps xmm0, xmm1", {0xF2, 0x0F, 0x7D, 0xC1}, {{Op::add, fp32, 4, 128}}},
      {"dppd xmm0, xmm1, 0xF1", {0x66, 0x0F, 0x3A, 0x41, 0xC1, 0xF1}, {{Op::dot, fp64, 2, 128}}},
      {"vfmsubadd231pd ymm0, ymm1, ymm2",
       {0xC4, 0xE2, 0xF5, 0xB7, 0xC2},
       {{Op::fma, fp64, 4, 256}}},
      {"vfmaddsd xmm0, xmm1, xmm2, xmm3",
       {0xC4, 0xE3, 0xF1, 0x6B, 0xC3, 0x20},
       {{Op::fma, fp64, 1, 0}}},
      {"fadd dword [rax]", {0xD8, 0x00}, {{Op::add, fp64, 1, 0, true}}},
      {"fimul dword [rax]", {0xDA, 0x08}, {{Op::mul, fp64, 1, 0, true}}},
      {"fsqrt", {0xD9, 0xFA}, {{Op::sqrt, fp64, 1, 0, true}}},
      {"fscale", {0xD9, 0xFD}},
      {"phaddd xmm0, xmm1", {0x66, 0x0F, 0x38, 0x02, 0xC1}},
      {"pmaddwd xmm0, xmm1", {0x66, 0x0F, 0xF5, 0xC1}},
  });
}

TEST(Decode, Avx512IsToldAtEveryWidthAndByItsMasks) {
  EXPECT_TRUE(decode(Bytes{0x62, 0xE1, 0xF5, 0x08, 0x58, 0xC2})->avx512);  // vaddpd xmm16, …
  EXPECT_TRUE(decode(Bytes{0xC5, 0xF8, 0x92, 0xC8})->avx512);              // kmovw k1, eax
  EXPECT_FALSE(decode(Bytes{0xC5, 0xF4, 0x59, 0xC2})->avx512);             // vmulps ymm0, …
}

TEST(Decode, DotProductsCountEachProduct) {
  expect_decoded({
      {"vdpbf16ps zmm0, zmm1, zmm2",
       {0x62, 0xF2, 0x76, 0x48, 0x52, 0xC2},
       {{Op::dot, bf16, 32, 512}}},
      {"vpdpbusd zmm0, zmm1, zmm2",
       {0x62, 0xF2, 0x75, 0x48, 0x50, 0xC2},
       {{Op::dot, int8, 64, 512}}},
      {"{vex} vpdpbusd ymm0, ymm1, ymm2",
       {0xC4, 0xE2, 0x75, 0x50, 0xC2},
       {{Op::dot, int8, 32, 256}}},
      {"dpps xmm0, xmm1, 0x71", {0x66, 0x0F, 0x3A, 0x40, 0xC1, 0x71}, {{Op::dot, fp32, 3, 128}}},
  });
}

TEST(Decode, TileProductsFollowTheConfiguredShapes) {
  // A result of 3 rows and 5 columns, from rows of 24 bytes.
  const TileConfig tiles{.row_bytes = {20, 24, 20}, .rows = {3, 3, 6}};
  expect_decoded(
      {
          {"tdpbf16ps tmm0, tmm1, tmm2",
           {0xC4, 0xE2, 0x6A, 0x5C, 0xC1},
           {{Op::mma, bf16, 3 * 5 * 12, 0}}},
          {"tdpbssd tmm0, tmm1, tmm2",
           {0xC4, 0xE2, 0x6B, 0x5E, 0xC1},
           {{Op::mma, int8, 3 * 5 * 24, 0}}},
      },
      tiles);
}

TEST(Decode, MovesLogicComparesAndIntegerAddsAreNoArithmetic) {
  expect_decoded({
      {"movsd xmm0, xmm1", {0xF2, 0x0F, 0x10, 0xC1}},
      {"xorps xmm0, xmm0", {0x0F, 0x57, 0xC0}},
      {"vmaxpd ymm0, ymm1, ymm2", {0xC5, 0xF5, 0x5F, 0xC2}},
      {"ucomisd xmm0, xmm1", {0x66, 0x0F, 0x2E, 0xC1}},
      {"cvtsi2sd xmm0, rax", {0xF2, 0x48, 0x0F, 0x2A, 0xC0}},
      {"paddd xmm0, xmm1", {0x66, 0x0F, 0xFE, 0xC1}},
      {"add rax, rcx", {0x48, 0x01, 0xC8}},
      {"fabs", {0xD9, 0xE1}},
  });
}

TEST(Decode, UnknownOrCutBytesAreNotGuessed) {
  EXPECT_FALSE(decode(Bytes{0x06}));
  EXPECT_FALSE(decode(Bytes{0xF2, 0x0F, 0x58}));
}

}  // namespace
}  // namespace peakbench::counters::x86
#endif
