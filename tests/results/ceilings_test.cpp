#include "results/ceilings.h"

#include <gmock/gmock.h>

#include "tests/results/invented.h"

namespace peakbench::results {
namespace {

using invented::row;
using testing::ElementsAre;

std::vector<std::string> ceiling_ids(const DeviceRecord& device) {
  std::vector<std::string> ids;
  for (const Row* ceiling : ceilings(device)) ids.push_back(ceiling->id);
  return ids;
}

TEST(Ceilings, TheFastestPathStandsForItsLabel) {
  const DeviceRecord cpu =
      invented::cpu({row("fma.fp64.avx", 2, 16, 4e9), row("mul.fp64.avx", 2, 8, 4e9),
                     row("fma.fp64.avx512", 2, 32, 4e9), row("fma.fp64.sse", 2, 8, 4e9)});
  EXPECT_THAT(ceiling_ids(cpu), ElementsAre("fma.fp64.avx512", "mul.fp64.avx"));
}

TEST(Ceilings, AFailedRowIsNeverACeiling) {
  Row failed = row("fma.fp64.avx512", 2, 32, 4e9);
  failed.status = Status::failed;
  EXPECT_THAT(ceiling_ids(invented::cpu({failed, row("fma.fp64.avx", 2, 16, 4e9)})),
              ElementsAre("fma.fp64.avx"));
}

TEST(Ceilings, ConditionsAreNeverMixed) {
  const Row burst = row("mma.bf16.wgmma", 132, 4096, 1.77e9);
  const DeviceRecord gpu =
      invented::h100({burst, invented::on_zeros(row("mma.bf16.wgmma", 132, 4096, 1.83e9)),
                      invented::sustained(row("mma.bf16.wgmma", 132, 4096, 1.47e9), 700)});
  EXPECT_EQ(ceilings(gpu).size(), 3);
  EXPECT_EQ(*find_ceiling(gpu, "BF16 tensor", Regime::burst, Operands::random), burst);
  EXPECT_EQ(find_ceiling(gpu, "BF16 tensor", Regime::sustained, Operands::zero), nullptr);
}

}  // namespace
}  // namespace peakbench::results
