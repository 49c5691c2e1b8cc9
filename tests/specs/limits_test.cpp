#include <gtest/gtest.h>

#include "specs/cpu_limits.h"
#include "specs/gpu_limits.h"

namespace peakbench::specs {
namespace {

// `fmas`, `muls` and `adds` are FP64 instructions of `bits` each.
double limit(const CpuId& id, int bits, int fmas, int muls, int adds) {
  std::vector<Work> mix{{Op::fma, Type::fp64, fmas * bits / 32.0},
                        {Op::mul, Type::fp64, muls * bits / 64.0},
                        {Op::add, Type::fp64, adds * bits / 64.0}};
  return cpu_limit(find_microarchitecture(id).value(), mix, bits, bits).value();
}

TEST(CpuLimit, MatchesThePublishedFigures) {
  EXPECT_EQ(limit({Vendor::amd, 0x1A, 0x02}, 512, 1, 0, 0), 32);
  EXPECT_EQ(limit({Vendor::amd, 0x1A, 0x02}, 512, 1, 0, 1), 48);
  EXPECT_EQ(limit({Vendor::amd, 0x19, 0x11}, 512, 1, 0, 0), 16);
  EXPECT_EQ(limit({Vendor::amd, 0x17, 0x01}, 256, 1, 0, 0), 8);
  EXPECT_EQ(limit({Vendor::intel, 6, 0xCF}, 512, 1, 0, 1), 24);
  EXPECT_EQ(limit({Vendor::intel, 6, 0x97}, 256, 2, 0, 1), 20);
  EXPECT_EQ(limit({Vendor::intel, 6, 0x3F}, 256, 0, 0, 1), 4);
  EXPECT_EQ(limit({Vendor::intel, 6, 0x17}, 128, 0, 1, 1), 4);
}

TEST(CpuLimit, AnUnknownCpuOrInstructionHasNone) {
  EXPECT_FALSE(find_microarchitecture({Vendor::amd, 0x1A, 0x50}));
  EXPECT_FALSE(find_microarchitecture({Vendor::intel, 18, 0x55}));
  EXPECT_FALSE(cpu_limit(find_microarchitecture({Vendor::amd, 0x1A, 2}).value(),
                         {{Op::div, Type::fp64, 8}}, 512, 512));
}

TEST(GpuLimit, MatchesThePublishedFigures) {
  EXPECT_EQ(gpu_limit(90, "NVIDIA H200", {{Op::fma, Type::fp16, 4}}), 512);
  EXPECT_EQ(gpu_limit(90, "NVIDIA H200", {{Op::mma_sparse, Type::fp8, 2}}), 16384);
  EXPECT_EQ(gpu_limit(80, "NVIDIA A100-SXM4-40GB", {{Op::mma, Type::fp64, 2}}), 128);
  EXPECT_EQ(gpu_limit(89, "NVIDIA L40S", {{Op::fma, Type::fp64, 2}}), 4);
}

TEST(GpuLimit, AMixIsBoundByIssueSlotsAndBySharedLanes) {
  EXPECT_EQ(gpu_limit(90, "NVIDIA H200", {{Op::fma, Type::fp32, 2}, {Op::fma, Type::fp64, 2}}),
            256);
  EXPECT_EQ(gpu_limit(75, "Tesla T4", {{Op::fma, Type::fp32, 2}, {Op::add, Type::int32, 1}}), 192);
  EXPECT_EQ(gpu_limit(75, "Tesla T4", {{Op::fma, Type::fp32, 2}, {Op::mul, Type::fp32, 1}}), 96);
}

TEST(GpuLimit, ACutDownOrUnknownChipIsNotHeldToItsArchitecture) {
  EXPECT_FALSE(gpu_limit(90, "NVIDIA H20", {{Op::mma, Type::bf16, 2}}));
  EXPECT_FALSE(gpu_limit(130, "NVIDIA Future", {{Op::fma, Type::fp32, 2}}));
}

}  // namespace
}  // namespace peakbench::specs
