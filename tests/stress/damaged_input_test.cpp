// Damaged input is refused with a message, or goes through every output.
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "core/record_json.h"
#include "tests/stress/damage.h"
#include "tests/stress/readers.h"

namespace peakbench::stress {
namespace {

// Some must be accepted and some refused, or the damage shows nothing.
void expect_survival(bool (*use)(const std::string&), int trials, const auto& make) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::string text = make(random);
    ASSERT_NO_THROW(accepted += use(text) ? 1 : 0) << "trial " << trial << ":\n" << text;
  }
  EXPECT_GT(accepted, trials / 20);
  EXPECT_LT(accepted, trials);
}

auto damaged(const std::vector<std::string>& samples) {
  return [samples](std::mt19937& random) {
    std::string text = samples.at(random() % samples.size());
    damage(text, random);
    return text;
  };
}

TEST(DamagedInput, ASavedRunsValues) {
  expect_survival(use_run, 150, [](std::mt19937& random) {
    peakbench::Run run = released_run();
    run.view = static_cast<View>(random() % names(run.view).size());
    if (random() % 2 == 0) run.check.reset();
    if (random() % 3 == 0) {
      run.program = {.command = {"./solver"},
                     .device = "gpu0",
                     .seconds = 1,
                     .source = "cupti",
                     .flops = {.fp64 = 1e12, .total = 1e12},
                     .tallies = {{.type = Type::fp64, .path = "cuda", .operations = 1e12}},
                     .functions = {{.name = "step", .flops = 1e12, .seconds = 0.5, .bytes = 1e9}}};
    }
    damage(run, random);
    return to_json(run);
  });
}

TEST(DamagedInput, ASavedRunsText) {
  expect_survival(use_run, 60, damaged({to_json(released_run())}));
}

TEST(DamagedInput, ASheet) {
  expect_survival(use_sheet, 80,
                  damaged({"FP64,34 teraFLOPS\nBFLOAT16 Tensor Core*,\"1,979 TFLOPS\"\n",
                           "What;TFLOPS\r\nTF32 Tensor;494,5 | 989*\r\nMemory;3,35 TB/s\r\n"}));
}

TEST(DamagedInput, AListOfCalls) {
  expect_survival(use_call_list, 400,
                  damaged({"dtrsm m=100 n=50 side=L # solve\nzgetrf n=4,096 repeat=1e3\n",
                           "layer,routine,type,m,n,k\nattention,gemm,bf16,4096,12288,4096\n"}));
}

TEST(DamagedInput, AnOptionsValue) {
  expect_survival(use_option, 200,
                  damaged({"0.25s", "5%", "2.3T", "8xh100-sxm", "bf16 tensor sparse=1979 TFLOPS",
                           "k,flops=8e9,bytes=16GiB,seconds=0.1,type=fp64,device=gpu0"}));
}

}  // namespace
}  // namespace peakbench::stress
