#include "results/flops_verdict.h"

#include <gmock/gmock.h>

#include "core/errors.h"
#include "core/text.h"
#include "specs/blas_calls.h"
#include "tests/results/invented.h"

namespace peakbench::results {
namespace {

specs::Call call_of(const std::string& text) { return specs::parse_call(split(text, " ")); }

Judgement judged(const std::string& call, double seconds, const DeviceRecord& device) {
  return judge_rate(sum_calls({call_of(call)}), seconds, device);
}

TEST(FlopsVerdict, ARateAboveTheCeilingIsImpossible) {
  const DeviceRecord cpu = invented::cpu({invented::row("fma.fp32.sse", 2, 8, 2.4e9)});
  EXPECT_EQ(judged("sgetrf n=5046", 0.25, cpu).verdict, Possible::no);
  EXPECT_EQ(judged("sgetrf n=5046", 2.5, cpu).verdict, Possible::yes);
  EXPECT_EQ(judged("dgetrf n=5046", 2.5, cpu).verdict, Possible::unknown);
}

TEST(FlopsVerdict, TensorCoresCountButSparsityAndLibrariesDoNot) {
  const DeviceRecord gpu = invented::h100({invented::row("fma.fp32.cuda", 132, 256, 2e9),
                                           invented::row("mma.tf32.wgmma", 132, 2048, 2e9),
                                           invented::row("mma-sparse.tf32.wgmma", 132, 4096, 2e9),
                                           invented::row("gemm.fp32.cublas", 132, 4096, 2e9)});
  const std::string call = "sgemm m=1e4 n=1e4 k=1e4";
  EXPECT_EQ(judged(call, 0.005, gpu).verdict, Possible::yes);
  EXPECT_TRUE(judged(call, 0.005, gpu).needs_tf32);
  EXPECT_FALSE(judged(call, 0.05, gpu).needs_tf32);
  EXPECT_EQ(judged(call, 0.003, gpu).verdict, Possible::no);
}

TEST(FlopsVerdict, ADisturbedCeilingCondemnsOnlyWhatNoClockCouldReach) {
  const DeviceRecord cpu = invented::cpu({invented::with_status(
      invented::row("fma.fp32.sse", 2, 8, 2.4e9), Status::disturbed, "busy")});
  EXPECT_EQ(judged("sgetrf n=5046", 2, cpu).verdict, Possible::unknown);
  EXPECT_EQ(judged("sgetrf n=5046", 0.25, cpu).verdict, Possible::no);
}

TEST(FlopsVerdict, ASumThatOverflowsIsRefused) {
  EXPECT_THAT([] { sum_calls({call_of("dgemm m=1e12 n=1e12 k=1e12 repeat=1000")}); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("overflows")));
}

}  // namespace
}  // namespace peakbench::results
